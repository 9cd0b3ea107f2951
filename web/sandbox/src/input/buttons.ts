// The names of keys and of a gamepad's controls, and what is printed on them.

/** In the order of the browser's standard mapping. */
export const PAD_BUTTONS = [
  ...['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'Back', 'Start', 'L3', 'R3'],
  ...['D-up', 'D-down', 'D-left', 'D-right'],
] as const;

/** The two directions of each axis, likewise. */
export const PAD_AXES = [
  ['L ←', 'L →'],
  ['L ↑', 'L ↓'],
  ['R ←', 'R →'],
  ['R ↑', 'R ↓'],
] as const;

/** In the order of a mouse event's `button`. */
export const MOUSE_BUTTONS = ['Left click', 'Middle click', 'Right click'] as const;

/**
 * A key's `code`, which names its place whatever the layout; a button of the mouse; or "Pad " and
 * a button or a direction of the gamepad's.
 */
export type Button = string;

const KEY_CAPS: Record<string, string> = {
  ShiftLeft: 'Shift',
  Escape: 'Esc',
  Period: '.',
  Comma: ',',
  Backspace: '⌫',
};

export const isOnPad = (button: Button): boolean => button.startsWith('Pad ');

export function capOf(button: Button): string {
  return KEY_CAPS[button] ?? button.replace(/^(Key|Digit|Pad )/, '');
}
