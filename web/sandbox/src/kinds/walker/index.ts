import type { KindView } from '../kind.js';
import { CONTROLS, SWITCHES } from './controls.js';
import { appearance, createModel } from './model.js';
import { gauge, PLOTS } from './readings.js';

export const walker: KindView = {
  createModel,
  appearance,
  playable: {
    controls: CONTROLS,
    switches: SWITCHES,
    finishInput: (input, _, rig) => ({ ...input, heading: rig.camera.read().angles.heading }),
    restingInput: { forward: 0, right: 0 },
    camera: { mode: 'orbit', rest_pitch: -0.2, distance: 5, focus_height: -1 },
    facesCamera: true,
    cameraModes: ['orbit'],
    room: { x: 4, y: 7, z: 5.2 },
    gauge,
    plots: PLOTS,
  },
};
