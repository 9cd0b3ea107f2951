import type { Material } from 'three';
import { GLASS, HEADLAMP, STEEL, TAIL_LAMP, TRIM, WHITE, type Kit } from '../../../draw/kit.js';

function addCage(kit: Kit): void {
  const tube = 0.032;
  kit.bothSides((side) => {
    const [sill, roof] = [0.52 * side, 0.42 * side];
    kit.tube(
      TRIM,
      tube,
      [sill, 0.9, -0.62],
      [roof, 1.43, -0.2],
      [roof, 1.43, 0.55],
      [0.36 * side, 0.8, 1.62],
    );
    kit.tube(TRIM, tube, [roof, 1.43, 0.55], [sill, 0.85, 0.6], [-roof, 1.43, 0.55]);
    kit.tube(
      TRIM,
      tube,
      [0.5 * side, 0.52, -0.6],
      [0.85 * side, 0.56, -0.4],
      [0.85 * side, 0.56, 0.45],
      [0.5 * side, 0.52, 0.65],
    );
    kit.tube(TRIM, tube, [0.3 * side, 0.56, -1.4], [0.34 * side, 0.66, -1.74], [0, 0.66, -1.74]);
    kit.tube(TRIM, tube, [0.36 * side, 0.8, 1.62], [0.4 * side, 0.6, 1.72], [0, 0.6, 1.72]);
  });
}

function addDriver(kit: Kit): void {
  kit.box(TRIM, [0.5, 0.5, 0.12], [0, 1.0, 0.46], 0.05);
  kit.box(WHITE, [0.44, 0.36, 0.24], [0, 0.92, 0.27], 0.1);
  kit.ball(WHITE, 0.14, [0, 1.22, 0.24]);
  kit.box(GLASS, [0.2, 0.09, 0.12], [0, 1.23, 0.15], 0.04);
}

function addEngine(kit: Kit): void {
  kit.box(TRIM, [0.62, 0.36, 0.7], [0, 0.78, 1.15], 0.05);
  kit.bothSides((side) => {
    kit.box(STEEL, [0.16, 0.12, 0.5], [0.17 * side, 1.0, 1.12]);
    kit.tube(STEEL, 0.045, [0.2 * side, 0.76, 1.4], [0.14 * side, 0.82, 1.66]);
    kit.box(TAIL_LAMP, [0.14, 0.07, 0.04], [0.38 * side, 0.9, 1.56], 0.015);
  });
}

export function buggy(kit: Kit, paint: Material): void {
  const toNose = (_: number, z: number) => Math.min(1, 1 + 0.42 * (z + 0.6));
  kit.slab(
    paint,
    1.12,
    [
      [-1.66, 0.6],
      [-1.62, 0.74],
      [-0.6, 0.98],
      [-0.4, 0.82],
      [0.5, 0.82],
      [0.75, 0.96],
      [0.82, 0.46],
      [-0.6, 0.44],
      [-1.15, 0.44],
    ],
    toNose,
  );
  kit.box(TRIM, [0.74, 0.26, 3], [0, 0.57, 0.05], 0.05);
  kit.box(paint, [0.92, 0.05, 0.82], [0, 1.47, 0.17]);
  kit.box(WHITE, [0.2, 0.056, 0.826], [0, 1.47, 0.17]);
  kit.box(paint, [1.3, 0.04, 0.32], [0, 1.24, 1.56], 0.018);
  kit.bothSides((side) => {
    kit.box(WHITE, [0.03, 0.16, 0.38], [0.66 * side, 1.25, 1.56], 0.012);
    kit.rod(TRIM, 0.022, [0.38 * side, 0.98, 1.32], [0.38 * side, 1.23, 1.54]);
    kit.box(HEADLAMP, [0.3, 0.07, 0.06], [0.18 * side, 1.47, -0.26]);
    kit.ball(HEADLAMP, 0.075, [0.2 * side, 0.78, -1.56]);
  });
  addCage(kit);
  addDriver(kit);
  addEngine(kit);
}
