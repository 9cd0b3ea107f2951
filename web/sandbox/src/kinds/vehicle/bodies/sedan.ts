import type { Material } from 'three';
import {
  GLASS,
  HEADLAMP,
  TAIL_LAMP,
  TRIM,
  WHITE,
  type Corner,
  type Kit,
} from '../../../draw/kit.js';

/** From the rear of a wheel arch to its front. */
function arch(z: number): Corner[] {
  const steps = 10;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = (Math.PI * step) / steps;
    return [z + 0.43 * Math.cos(angle), 0.3 + 0.47 * Math.sin(angle)];
  });
}

export function sedan(kit: Kit, paint: Material): void {
  const leaning = (y: number) => 1 - 0.42 * Math.max(y - 0.9, 0);
  kit.slab(paint, 1.61, [
    [-2.0, 0.34],
    [-2.02, 0.74],
    [-1.7, 0.85],
    [-0.7, 0.93],
    [1.7, 0.95],
    [2.26, 0.92],
    [2.28, 0.38],
    ...arch(1.42),
    ...arch(-1.16),
  ]);
  kit.slab(
    GLASS,
    1.48,
    [
      [-0.78, 0.9],
      [-0.15, 1.33],
      [1.1, 1.33],
      [1.72, 0.9],
    ],
    leaning,
  );
  kit.box(paint, [1.26, 0.06, 1.36], [0, 1.33, 0.48]);
  kit.box(TRIM, [1.0, 0.45, 4], [0, 0.52, 0.13]);
  kit.box(TRIM, [1.64, 0.14, 0.3], [0, 0.42, -1.9], 0.05);
  kit.box(TRIM, [1.64, 0.14, 0.3], [0, 0.44, 2.16], 0.05);
  kit.box(TRIM, [0.66, 0.14, 0.04], [0, 0.64, -2.01], 0.015);
  kit.box(WHITE, [0.42, 0.11, 0.03], [0, 0.68, 2.275], 0.01);
  kit.bothSides((side) => {
    kit.tube(paint, 0.035, [0.72 * side, 0.92, -0.72], [0.6 * side, 1.32, -0.15]);
    kit.tube(paint, 0.035, [0.73 * side, 0.92, 0.45], [0.6 * side, 1.32, 0.47]);
    kit.tube(paint, 0.045, [0.71 * side, 0.93, 1.64], [0.59 * side, 1.31, 1.1]);
    kit.box(paint, [0.16, 0.09, 0.07], [0.85 * side, 0.99, -0.52]);
    kit.box(HEADLAMP, [0.34, 0.12, 0.05], [0.55 * side, 0.65, -2.0]);
    kit.box(TAIL_LAMP, [0.42, 0.13, 0.05], [0.53 * side, 0.77, 2.26]);
  });
}
