// The triangles of a human. Each part lies about its own joint, and the vertex shader poses it.
import { BufferAttribute, CapsuleGeometry, CylinderGeometry, SphereGeometry } from 'three';
import type { BufferGeometry } from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

export const BONES = ['torso', 'head', 'thigh', 'shin', 'foot', 'arm', 'forearm'] as const;
export const CLOTHS = ['shirt', 'sleeve', 'trousers', 'skin', 'hair', 'shoe'] as const;

/** m, from joint to joint, for a figure of 1.8 m. */
export const LENGTHS = { thigh: 0.44, shin: 0.42, ankle: 0.07, back: 0.51, neck: 0.58, arm: 0.29 };

type Part = [(typeof BONES)[number], (typeof CLOTHS)[number], BufferGeometry];

function build(middle: Part[], paired: Part[]): BufferGeometry {
  const tagged = ([bone, cloth, shape]: Part, side: number) => {
    const geometry = mergeVertices(shape.clone().deleteAttribute('uv'));
    const tag = [BONES.indexOf(bone), side, CLOTHS.indexOf(cloth)];
    const tags = Array.from({ length: geometry.getAttribute('position').count }, () => tag);
    return geometry.setAttribute('part', new BufferAttribute(Float32Array.from(tags.flat()), 3));
  };
  return mergeGeometries([
    ...middle.map((part) => tagged(part, 0)),
    ...paired.flatMap((part) => [tagged(part, -1), tagged(part, 1)]),
  ]);
}

/** With round ends, hanging from the origin, and `taper` times as thick at the bottom. */
function limb(radius: number, length: number, taper: number, sides = 6): BufferGeometry {
  const geometry = new CapsuleGeometry(radius, length, 2, sides).translate(0, -length / 2, 0);
  const points = geometry.getAttribute('position');
  for (let i = 0; i < points.count; i++) {
    const scale = points.getY(i) < -length / 2 ? taper : 1;
    points.setXYZ(i, scale * points.getX(i), points.getY(i), scale * points.getZ(i));
  }
  return geometry;
}

export function fineFigure(): BufferGeometry {
  const { thigh, shin, arm } = LENGTHS;
  const hair = new SphereGeometry(0.118, 8, 4, 0, 2 * Math.PI, 0, 1.75).rotateX(0.6);
  return build(
    [
      ['torso', 'shirt', limb(0.13, 0.3, 0.86, 8).scale(1.5, 1, 0.95).translate(0, 0.44, 0)],
      ['torso', 'trousers', new SphereGeometry(0.125, 8, 4).scale(1.45, 1.15, 0.95)],
      ['head', 'skin', new CylinderGeometry(0.045, 0.055, 0.12, 6, 1, true)],
      ['head', 'skin', new SphereGeometry(0.108, 8, 6).scale(0.9, 1.15, 1).translate(0, 0.15, 0)],
      ['head', 'hair', hair.scale(0.92, 1.12, 1).translate(0, 0.158, 0.004)],
    ],
    [
      ['thigh', 'trousers', limb(0.092, thigh, 0.74)],
      ['shin', 'trousers', limb(0.067, shin - 0.04, 0.75)],
      ['foot', 'shoe', limb(0.05, 0.15, 1, 5).rotateX(1.57).translate(0, -0.025, 0.02)],
      ['arm', 'shirt', limb(0.058, arm, 0.82)],
      ['forearm', 'sleeve', limb(0.045, 0.22, 0.8, 5)],
      ['forearm', 'skin', new SphereGeometry(0.04, 5, 3).scale(0.9, 1.5, 1).translate(0, -0.29, 0)],
    ],
  );
}

/** For when it is a few pixels high. Its limbs are thicker, so that they do not flicker away. */
export function coarseFigure(): BufferGeometry {
  const stick = (top: number, bottom: number, length: number, sides = 3) =>
    new CylinderGeometry(top, bottom, length, sides, 1, true).translate(0, -length / 2, 0);
  const shoulders = stick(0, 0.15, 0.08, 4).scale(1.6, 1, 1).translate(0, 0.61, 0);
  return build(
    [
      ['torso', 'shirt', stick(0.15, 0.13, 0.55, 4).scale(1.6, 1, 1).translate(0, 0.53, 0)],
      ['torso', 'shirt', shoulders],
      ['head', 'hair', stick(0, 0.125, 0.09, 4).translate(0, 0.29, 0)],
      ['head', 'skin', stick(0.125, 0.07, 0.2, 4).translate(0, 0.2, 0)],
    ],
    [
      ['thigh', 'trousers', stick(0.125, 0.095, LENGTHS.thigh + 0.02)],
      ['shin', 'trousers', stick(0.095, 0.075, LENGTHS.shin + LENGTHS.ankle)],
      ['arm', 'shirt', stick(0.075, 0.065, LENGTHS.arm + 0.02)],
      ['forearm', 'sleeve', stick(0.065, 0.05, 0.32)],
    ],
  );
}
