// The three parts of a leg. A bone's own -Y runs down it, and the knee points to its -Z.
import type { Group, Material } from 'three';
import type { LegPair, WalkerTuning } from 'tread';
import { Kit, RUBBER, STEEL, TRIM, WHITE } from '../../draw/kit.js';
import { prefab } from '../../draw/prefab.js';

export interface LegParts {
  thigh: Group;
  shin: Group;
  foot: Group;
}

/** A joint's drum, with a cap on each end. */
function hinge(kit: Kit, radius: number, width: number, y: number): Kit {
  kit.rod(TRIM, radius, [-width / 2, y, 0], [width / 2, y, 0]);
  return kit.rod(STEEL, 0.5 * radius, [-0.55 * width, y, 0], [0.55 * width, y, 0]);
}

function createThigh(length: number, girth: number, colour: Material): Group {
  const kit = hinge(new Kit(), 0.62 * girth, 1.15 * girth, 0);
  kit.slab(colour, girth, [
    [-0.7 * girth, 0],
    [-0.75 * girth, -0.35 * length],
    [-0.42 * girth, -length],
    [0.35 * girth, -0.9 * length],
    [0.6 * girth, 0],
  ]);
  return hinge(kit, 0.5 * girth, 1.1 * girth, -length).build();
}

function createShin(length: number, girth: number): Group {
  const kit = new Kit().slab(WHITE, 0.8 * girth, [
    [-0.45 * girth, 0],
    [-0.55 * girth, -0.2 * length],
    [-0.32 * girth, -0.66 * length],
    [0.32 * girth, -0.66 * length],
    [0.4 * girth, -0.1 * length],
  ]);
  kit.box(TRIM, [0.46 * girth, 0.5 * length, 0.42 * girth], [0, -0.75 * length, 0], 0.05);
  return kit
    .bothSides((side) => {
      const x = 0.32 * side * girth;
      kit.rod(STEEL, 0.08 * girth, [x, -0.6 * length, 0], [x, -length, 0]);
    })
    .build();
}

function createFoot(length: number, height: number, girth: number, colour: Material): Group {
  const kit = hinge(new Kit(), 0.36 * girth, 0.85 * girth, height);
  kit.box(RUBBER, [0.6 * length, 0.3 * height, length], [0, 0.15 * height, 0], 0.04);
  kit.slab(colour, 0.54 * length, [
    [-0.48 * length, 0.28 * height],
    [-0.42 * length, 0.55 * height],
    [-0.12 * length, 0.9 * height],
    [0.25 * length, 0.9 * height],
    [0.47 * length, 0.28 * height],
  ]);
  return kit.build();
}

export function createLeg(tuning: WalkerTuning, pair: LegPair, colour: Material): LegParts {
  // Each of many legs bears less, and is slighter.
  const girth = (0.4 * pair.thigh) / tuning.leg_pairs.length ** 0.25;
  const foot = [tuning.foot_length, tuning.ankle_height, girth] as const;
  return {
    thigh: prefab(['thigh', pair.thigh, girth], colour, (own) =>
      createThigh(pair.thigh, girth, own),
    ),
    shin: prefab(['shin', pair.shin, girth], colour, () => createShin(pair.shin, girth)),
    foot: prefab(['foot', ...foot], colour, (own) => createFoot(...foot, own)),
  };
}
