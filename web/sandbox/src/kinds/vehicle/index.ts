import type { KindView } from '../kind.js';
import { CONTROLS, keepGearInRange } from './controls.js';
import { appearance, createModel } from './model.js';
import { gauge, PLOTS } from './readings.js';

export const vehicle: KindView = {
  createModel,
  appearance,
  playable: {
    controls: CONTROLS,
    finishInput: keepGearInRange,
    restingInput: { throttle: 0, steer: 0, brake: 1, handbrake: 1, air_pitch: 0, air_roll: 0 },
    camera: {
      mode: 'chase',
      field_of_view: 1.08,
      rest_pitch: -0.17,
      size_factor: 2.3,
      focus_height: 0.45,
    },
    cameraModes: ['chase', 'orbit', 'first_person'],
    room: { x: 3, y: 1.6, z: 5 },
    gauge,
    plots: PLOTS,
  },
};
