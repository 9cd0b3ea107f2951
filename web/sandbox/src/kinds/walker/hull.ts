// A walker's hull, fitted to the box of its first part.
import type { Group, Material } from 'three';
import type { WalkerTuning } from 'tread';
import { GLASS, HEADLAMP, Kit, STEEL, TAIL_LAMP, TRIM, WHITE } from '../../draw/kit.js';
import type { Corner, Point } from '../../draw/kit.js';

export function createHull({ parts, leg_pairs }: WalkerTuning, colour: Material): Group {
  const kit = new Kit();
  const [part] = parts;
  if (!part) return kit.build();
  const { extent, offset } = part;
  // Below, x and z run from -1 to 1 across the box, and y from 0 at its floor to 1 at its roof.
  const size = (x: number, y: number, z: number): Point => [
    (x * extent.x) / 2,
    y * extent.y,
    (z * extent.z) / 2,
  ];
  const at = (x: number, y: number, z: number): Point => {
    const [right, up, back] = size(x, y - 0.5, z);
    return [offset.x + right, offset.y + up, offset.z + back];
  };
  const side = (...corners: Corner[]) =>
    corners.map(([z, y]): Corner => [at(0, y, z)[2], at(0, y, z)[1]]);

  const cab = side(
    [-0.6, 0],
    [-1, 0.3],
    [-0.98, 0.48],
    [-0.55, 1],
    [0.7, 1],
    [0.85, 0.3],
    [0.5, 0],
  );
  kit.slab(colour, 0.66 * extent.x, cab);
  kit.slab(GLASS, 0.56 * extent.x, side([-0.97, 0.54], [-0.65, 0.92], [-0.5, 0.8], [-0.8, 0.5]));
  kit.box(TRIM, size(1.05, 0.62, 0.4), at(0, 0.58, 0.8), 0.1);
  kit.box(WHITE, size(0.6, 0.04, 0.55), at(0, 1, 0), 0.04);
  kit.rod(STEEL, 0.03, at(0.5, 1, 0.55), at(0.5, 1.7, 0.62), 0.012);
  for (const y of [0.42, 0.53, 0.64, 0.75]) kit.box(STEEL, size(0.6, 0.035, 0.05), at(0, y, 1));
  kit.bothSides((x) => {
    kit.box(WHITE, size(0.36, 0.5, 1.15), at(0.82 * x, 0.68, 0.08), 0.14);
    kit.box(colour, size(0.38, 0.52, 0.16), at(0.82 * x, 0.68, 0.3), 0.12);
    kit.box(TRIM, size(0.26, 0.36, 0.1), at(0.82 * x, 0.68, -0.48), 0.05);
    kit.box(HEADLAMP, size(0.2, 0.07, 0.05), at(0.42 * x, 0.39, -0.98));
    kit.box(TAIL_LAMP, size(0.2, 0.06, 0.05), at(0.82 * x, 0.8, 0.65));
    kit.rod(TRIM, 0.045 * extent.x, at(0.42 * x, 0.7, 0.88), at(0.42 * x, 1.12, 0.92));
  });
  for (const { hip, thigh } of leg_pairs) {
    kit.rod(TRIM, 0.17 * thigh, [-hip.x, hip.y, hip.z], [hip.x, hip.y, hip.z]);
    kit.box(TRIM, [hip.x, 0.44 * thigh, 0.7 * thigh], [0, hip.y, hip.z], 0.08 * thigh);
  }
  return kit.build();
}
