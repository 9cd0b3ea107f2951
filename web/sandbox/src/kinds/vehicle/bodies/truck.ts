import type { Material } from 'three';
import { GLASS, HEADLAMP, STEEL, TAIL_LAMP, TRIM, WHITE, type Kit } from '../../../draw/kit.js';

function addCab(kit: Kit, paint: Material): void {
  kit.slab(paint, 2.46, [
    [-4.4, 1.15],
    [-4.4, 2.1],
    [-4.22, 2.9],
    [-2.2, 2.9],
    [-2.2, 1.45],
    [-3.3, 1.45],
    [-3.5, 1.15],
  ]);
  kit.slab(GLASS, 2.2, [
    [-4.41, 2.15],
    [-4.27, 2.76],
    [-4, 2.76],
    [-4, 2.15],
  ]);
  kit.slab(GLASS, 2.49, [
    [-4.2, 2.15],
    [-4.08, 2.72],
    [-3.1, 2.72],
    [-3.1, 2.15],
  ]);
  kit.box(TRIM, [1.3, 0.55, 0.06], [0, 1.65, -4.4]);
  kit.box(TRIM, [2.5, 0.32, 0.4], [0, 1.0, -4.25], 0.06);
  kit.box(GLASS, [1.4, 0.4, 0.05], [0, 2.45, -2.2]);
  kit.rod(STEEL, 0.08, [1.0, 1.4, -2.02], [1.0, 3.05, -2.02]);
}

function addBed(kit: Kit, paint: Material): void {
  kit.box(TRIM, [2.5, 0.16, 7.4], [0, 1.56, 1.9]);
  kit.box(paint, [2.46, 0.8, 0.08], [0, 2.0, -1.76]);
  kit.box(paint, [2.46, 0.4, 0.08], [0, 1.82, 5.56]);
  kit.bothSides((side) => {
    kit.box(paint, [0.07, 0.4, 7.4], [1.2 * side, 1.82, 1.9]);
    for (let z = -1.7; z < 5.6; z += 1.44) kit.box(WHITE, [0.1, 0.44, 0.1], [1.21 * side, 1.82, z]);
  });
}

export function truck(kit: Kit, paint: Material): void {
  kit.box(TRIM, [0.95, 0.7, 9.6], [0, 1.1, 0.6], 0.05);
  kit.box(TRIM, [2.4, 0.24, 0.14], [0, 1.1, 5.5]);
  kit.bothSides((side) => {
    kit.rod(STEEL, 0.3, [0.88 * side, 1.08, 0.35], [0.88 * side, 1.08, 1.9]);
    kit.box(HEADLAMP, [0.34, 0.2, 0.06], [0.92 * side, 1.5, -4.4]);
    kit.box(TAIL_LAMP, [0.4, 0.14, 0.06], [0.92 * side, 1.1, 5.57]);
  });
  addCab(kit, paint);
  addBed(kit, paint);
}
