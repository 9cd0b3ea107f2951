import type { Button } from '../input/buttons.js';
import type { Control } from '../input/controls.js';
import { CONTROLS as ON_FOOT } from '../kinds/character/controls.js';

export const CONTROLS: readonly Control[] = [
  ...ON_FOOT.filter(({ field }) => field === 'forward' || field === 'right'),
  { label: 'Fire', field: 'fire', plus: ['Left click', 'KeyF', 'Pad RT'] },
  { label: 'Jump, or handbrake', field: 'jump', plus: ['Space', 'Pad A'] },
  { label: 'Get in or out', field: 'use', plus: ['KeyE', 'Pad Y'] },
];

export const ZOOM = { label: 'Hold to zoom', buttons: ['Right click', 'ShiftLeft', 'Pad LT'] };
export const SCORES = { label: 'Hold for the scores', buttons: ['Tab', 'Pad Back'] };
export const MUTE = { label: 'Sound on or off', buttons: ['KeyM'] };
export const MENU = { label: 'Menu', buttons: ['Escape', 'Pad Start'] };

/** In the order of arena_ride. */
export const RIDES = [
  { title: 'Buggy', note: 'Fast, and deadly close by', buttons: ['Digit1', 'Pad D-left'] },
  { title: 'Tank', note: 'Armour in front, and a cannon', buttons: ['Digit2', 'Pad D-up'] },
  { title: 'Walker', note: 'Sees over cover, needs no fuel', buttons: ['Digit3', 'Pad D-right'] },
  { title: 'On foot', note: 'Small, and takes empty rides', buttons: ['Digit4', 'Pad D-down'] },
] as const;

export const BUTTONS: readonly Button[] = [
  ...CONTROLS.flatMap(({ plus, minus = [] }) => [...plus, ...minus]),
  ...[ZOOM, SCORES, MUTE, MENU, ...RIDES].flatMap(({ buttons }) => buttons),
];
