// One number of a field table, as a slider and a box to type in.
import { MathUtils } from 'three';
import type { Field } from 'tread';
import type { BladeApi, FolderApi } from 'tweakpane';

/** A slider reaches at most so many times the value that it was made with. */
const REACH = 4;

export interface NumberEdit {
  label: string;
  value: number;
  /** `isTyped` means that the slider may no longer reach the value. */
  set: (value: number, isTyped: boolean) => void;
}

const tidy = (value: number) => String(Number(value.toPrecision(4)));

/** A table allows all that can be simulated, which is far more than a slider can resolve. */
function sliderRange(min: number, max: number, value: number): { min?: number; max?: number } {
  if (max - min <= 2 || max - min <= 2 * REACH * Math.abs(value)) return { min, max };
  if (value === 0) return {};
  const reach = REACH * Math.abs(value);
  return { min: Math.max(min, -reach), max: Math.min(max, reach) };
}

export function addNumber(folder: FolderApi, field: Field, edit: NumberEdit): BladeApi {
  const scale = field.is_angle ? MathUtils.RAD2DEG : 1;
  const isWhole = field.type !== 'float' && field.type !== 'double';
  const shown = { value: edit.value * scale };
  const binding = folder.addBinding(shown, 'value', {
    label: edit.label,
    format: isWhole ? String : tidy,
    ...(isWhole ? { step: 1 } : sliderRange(field.min * scale, field.max * scale, shown.value)),
  });
  binding.on('change', ({ value }) => {
    edit.set(MathUtils.clamp(value / scale, field.min, field.max), false);
  });
  // Tweakpane would silently clamp what is typed to the slider. The library is the one to judge it.
  const takeTyped = (event: Event) => {
    const text = (event.target as HTMLInputElement).value.trim();
    event.stopPropagation();
    edit.set(
      text === '' ? NaN : Number(text.replace(/^(-?\d+),(\d{1,2})$/, '$1.$2')) / scale,
      true,
    );
  };
  binding.element.addEventListener('change', takeTyped, { capture: true });
  return binding;
}
