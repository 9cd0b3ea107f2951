import type { CharacterInput } from 'tread';
import type { Control } from '../../input/controls.js';

export const CONTROLS: Control<keyof CharacterInput>[] = [
  {
    label: 'Forward and back',
    field: 'forward',
    plus: ['KeyW', 'ArrowUp', 'Pad L ↑'],
    minus: ['KeyS', 'ArrowDown', 'Pad L ↓'],
  },
  {
    label: 'Left and right',
    field: 'right',
    plus: ['KeyD', 'ArrowRight', 'Pad L →'],
    minus: ['KeyA', 'ArrowLeft', 'Pad L ←'],
    minusFirst: true,
  },
  { label: 'Jump', field: 'jump', plus: ['Space', 'Pad A'] },
  { label: 'Sprint', field: 'sprint', plus: ['ShiftLeft', 'Pad RT', 'Pad L3'] },
  { label: 'Crouch', field: 'crouch', plus: ['KeyC', 'Pad B'] },
  { label: 'Hold to grab', field: 'grab', plus: ['KeyF', 'Pad LT'] },
];
