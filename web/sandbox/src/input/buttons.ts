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

/** A key's `code`, which names its place whatever the layout, or "Pad " and one of the above. */
export type Button = string;

const KEY_CAPS: Record<string, string> = {
  ShiftLeft: 'Shift',
  Period: '.',
  Comma: ',',
  Backspace: '⌫',
};

export const isOnPad = (button: Button): boolean => button.startsWith('Pad ');

export function capOf(button: Button): string {
  return KEY_CAPS[button] ?? button.replace(/^(Key|Digit|Pad )/, '');
}
