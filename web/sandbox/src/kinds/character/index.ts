import type { KindView } from '../kind.js';
import { CONTROLS } from './controls.js';
import { appearance, createModel } from './model.js';
import { gauge, PLOTS } from './readings.js';

export const character: KindView = {
  createModel,
  appearance,
  playable: {
    controls: CONTROLS,
    finishInput: (input, { tread }, rig) => ({ ...tread.cameraAim(rig.camera, input) }),
    restingInput: { forward: 0, right: 0, jump: false, sprint: false },
    camera: { mode: 'orbit', field_of_view: 1.2, rest_pitch: -0.2, distance: 2 },
    facesCamera: true,
    cameraModes: ['orbit', 'first_person'],
    room: { x: 2, y: 1.6, z: 2 },
    gauge,
    plots: PLOTS,
  },
};
