import type { Material } from 'three';
import { GLASS, HEADLAMP, STEEL, TAIL_LAMP, TRIM, type Kit } from '../../../draw/kit.js';

function addTurret(kit: Kit, paint: Material): void {
  const leaning = (y: number) => 1 - 0.35 * (y - 1.85);
  kit.slab(
    paint,
    1.9,
    [
      [-0.95, 1.85],
      [-1.0, 2.1],
      [-0.55, 2.5],
      [1.2, 2.5],
      [1.35, 1.85],
    ],
    leaning,
  );
  kit.box(TRIM, [0.5, 0.36, 0.4], [0, 2.2, -0.9], 0.08);
  kit.rod(TRIM, 0.09, [0, 2.2, -1], [0, 2.26, -3.2], 0.07);
  kit.rod(STEEL, 0.11, [0, 2.255, -3.05], [0, 2.265, -3.35]);
  kit.rod(TRIM, 0.3, [0.3, 2.45, 0.6], [0.3, 2.57, 0.6]);
  kit.box(GLASS, [0.3, 0.16, 0.24], [-0.4, 2.56, -0.2]);
  kit.rod(TRIM, 0.012, [-0.55, 2.5, 1.05], [-0.55, 3.5, 1.2]);
}

/** An armed one gets a turret that turns, from its weapon. */
export function tank(kit: Kit, paint: Material, isArmed: boolean): void {
  const leaning = (y: number) => 1 - 0.25 * (y - 1.4);
  kit.slab(TRIM, 1.5, [
    [-3.4, 1.45],
    [3.4, 1.45],
    [3.4, 1.05],
    [2.6, 0.55],
    [-2.6, 0.55],
  ]);
  kit.slab(
    paint,
    3.2,
    [
      [-3.5, 1.4],
      [-3.45, 1.52],
      [-2, 1.87],
      [3.3, 1.87],
      [3.5, 1.4],
    ],
    leaning,
  );
  kit.box(GLASS, [0.8, 0.12, 0.3], [0, 1.88, -1.85]);
  kit.box(TRIM, [1.0, 0.75, 0.1], [0, 1.38, 3.45], 0.04);
  kit.bothSides((side) => {
    kit.box(TRIM, [0.8, 0.06, 1.2], [0.65 * side, 1.88, 2.4]);
    kit.box(HEADLAMP, [0.36, 0.1, 0.1], [1.15 * side, 1.5, -3.45]);
    kit.box(TAIL_LAMP, [0.36, 0.12, 0.1], [1.2 * side, 1.56, 3.42]);
  });
  if (!isArmed) addTurret(kit, paint);
}
