// The rows of a list of controls.
import { capOf, isOnPad, type Button } from '../input/buttons.js';
import type { Control } from '../input/controls.js';
import { make } from './dom.js';

/** Each list is one thing to press, with its alternatives. */
export function helpRow(
  label: string,
  usesPad: boolean,
  ...lists: (readonly Button[])[]
): HTMLElement[] {
  const shown = lists.flatMap((list) => list.find((each) => isOnPad(each) === usesPad) ?? []);
  const caps = shown.map((each) => make('kbd', {}, capOf(each)));
  return caps.length > 0 ? [make('dt', {}, ...caps), make('dd', {}, label)] : [];
}

export function controlRows(controls: readonly Control[], usesPad: boolean): HTMLElement[] {
  return controls.flatMap(({ label, plus, minus = [], minusFirst }) =>
    helpRow(label, usesPad, ...(minusFirst ? [minus, plus] : [plus, minus])),
  );
}
