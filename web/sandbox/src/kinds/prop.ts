// Props are drawn as their shapes, dressed a little so that their turning shows.
import { MeshStandardMaterial, SphereGeometry } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import type { Shape } from 'tread';
import { Kit, WHITE } from '../draw/kit.js';
import { shared } from '../draw/objects.js';
import { inPlace, outlineOf, shapeGeometry } from '../draw/shapes.js';
import type { KindView, Model, Subject } from './kind.js';

const matt = (color: string) => shared(new MeshStandardMaterial({ color, roughness: 0.65 }));
const PLANKS = matt('#d9a05b');
const BATTENS = matt('#a96f34');
const RED = matt('#e2483d');
const BLUE = matt('#2f6fd0');
const BALL_STRIPES = 6;

/** Planks, with a batten along each of the twelve edges. */
function addCrate(kit: Kit, shape: Shape): void {
  const size = [shape.extent.x, shape.extent.y, shape.extent.z];
  const batten = 0.12 * Math.min(...size);
  const add = (material: typeof PLANKS, [x, y, z]: number[], centre: number[]) => {
    const box = new RoundedBoxGeometry(x, y, z, 1, batten / 8);
    kit.add(
      material,
      inPlace(box.translate(centre[0] ?? 0, centre[1] ?? 0, centre[2] ?? 0), shape),
    );
  };
  add(
    PLANKS,
    size.map((side) => side - batten / 2),
    [],
  );
  for (let edge = 0; edge < 12; edge++) {
    const along = edge % 3;
    const sign = (axis: number) => ((axis === (along + 1) % 3 ? edge % 2 : edge < 6) ? 1 : -1);
    add(
      BATTENS,
      size.map((side, axis) => (axis === along ? side : batten)),
      size.map((side, axis) => (axis === along ? 0 : (sign(axis) * (side - batten)) / 2)),
    );
  }
}

function addBall(kit: Kit, shape: Shape): void {
  const width = (2 * Math.PI) / BALL_STRIPES;
  for (let stripe = 0; stripe < BALL_STRIPES; stripe++) {
    const segment = new SphereGeometry(shape.radius, 6, 20, stripe * width, width);
    kit.add(stripe % 2 === 0 ? RED : WHITE, inPlace(segment, shape));
  }
}

function createModel({ world, state }: Subject): Model {
  const { parts } = world.tuningGet(state.tuning, 'prop');
  const kit = new Kit();
  for (const shape of parts) {
    if (shape.type === 'box') addCrate(kit, shape);
    else if (shape.type === 'sphere') addBall(kit, shape);
    else kit.add(BLUE, shapeGeometry(shape));
  }
  return { body: kit.build(), outline: () => outlineOf(parts) };
}

export const prop: KindView = { createModel };
