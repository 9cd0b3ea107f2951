import { MathUtils } from 'three';
import type { VehicleInput } from 'tread';
import type { Control, InputValues } from '../../input/controls.js';
import type { Subject } from '../kind.js';

export const CONTROLS: Control<keyof VehicleInput>[] = [
  {
    label: 'Drive, brake and reverse',
    field: 'throttle',
    plus: ['KeyW', 'ArrowUp', 'Pad RT'],
    minus: ['KeyS', 'ArrowDown', 'Pad LT'],
  },
  {
    label: 'Steer',
    field: 'steer',
    plus: ['KeyD', 'ArrowRight', 'Pad L →'],
    minus: ['KeyA', 'ArrowLeft', 'Pad L ←'],
    minusFirst: true,
  },
  { label: 'Handbrake', field: 'handbrake', plus: ['Space', 'Pad A'] },
  { label: 'Brake alone', field: 'brake', plus: ['ShiftLeft', 'Pad B'] },
  {
    label: 'Pitch in the air',
    field: 'air_pitch',
    plus: ['KeyK', 'Pad L ↓'],
    minus: ['KeyI', 'Pad L ↑'],
    minusFirst: true,
  },
  {
    label: 'Roll in the air',
    field: 'air_roll',
    plus: ['KeyL', 'Pad RB'],
    minus: ['KeyJ', 'Pad LB'],
    minusFirst: true,
  },
  {
    label: 'Shift a manual gearbox',
    field: 'gear',
    plus: ['KeyX', 'Pad D-up'],
    minus: ['KeyZ', 'Pad D-down'],
    minusFirst: true,
    counts: true,
  },
];

export function keepGearInRange(input: InputValues, { world, state }: Subject): InputValues {
  if (input.gear === 0) return input;
  const top = world.tuningGet(state.tuning, 'vehicle').gearbox.ratios.length;
  return { ...input, gear: MathUtils.clamp(Number(input.gear), -1, top) };
}
