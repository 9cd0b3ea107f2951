import type { Button } from './buttons.js';
import type { Devices } from './devices.js';

export type InputValues = Record<string, number | boolean>;

/** How one field of a kind's input is worked. The help on screen is made from the same rows. */
export interface Control<Field extends string = string> {
  label: string;
  field: Field;
  /** The first key and the first pad control of each list are the ones shown. */
  plus: readonly Button[];
  minus?: readonly Button[];
  /** Whether the help shows `minus` first, as for left and right. */
  minusFirst?: true;
  /** Each press adds or takes one, as a gear lever does. */
  counts?: true;
  /** Each press turns it on or off. */
  toggles?: true;
}

/** The input that the devices ask for. Fields without a control keep what is `held`. */
export function readControls(
  controls: readonly Control[],
  devices: Devices,
  held: InputValues,
): InputValues {
  const input = { ...held };
  for (const { field, plus, minus = [], counts, toggles } of controls) {
    const read = (button: Button) =>
      (counts ?? toggles) ? Number(devices.wasTapped(button)) : devices.value(button);
    const value = Math.max(0, ...plus.map(read)) - Math.max(0, ...minus.map(read));
    const before = held[field] ?? 0;
    if (toggles) input[field] = Boolean(before) !== value > 0;
    else input[field] = typeof before === 'boolean' ? value > 0 : value + (counts ? before : 0);
  }
  return input;
}
