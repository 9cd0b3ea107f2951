import { Euler, MathUtils, Quaternion, Vector3, type PerspectiveCamera } from 'three';
import type { CameraView, Position, World } from 'tread';
import type { Control } from '../input/controls.js';
import { LEVEL_ONLY, middleOf } from './formation.js';

export const PANNING: readonly Control<'forward' | 'right'>[] = [
  {
    label: 'Move the view',
    field: 'forward',
    plus: ['KeyW', 'Pad L ↑'],
    minus: ['KeyS', 'Pad L ↓'],
  },
  {
    label: 'Move it aside',
    field: 'right',
    plus: ['KeyD', 'Pad L →'],
    minus: ['KeyA', 'Pad L ←'],
    minusFirst: true,
  },
];

const FIELD_OF_VIEW = 0.8;
/** rad for each count of the mouse, and the limits of looking down. */
const SENSITIVITY = 0.004;
const [FLATTEST, STEEPEST] = [0.06, 1.5];
/** m from the focus. */
const [NEAREST, FURTHEST] = [4, 450];
/** m that the focus and the camera keep above the ground. */
const CLEARANCE = 1.2;
/** m: further than anything that is drawn. */
const REACH = 2000;

function groundUnder(world: World, { x, y, z }: Position, headroom: number): number | undefined {
  const ray = { origin: { x, y: y + headroom, z }, direction: { y: -1 }, length: REACH };
  const hit = world.castRay(ray, LEVEL_ONLY);
  return hit.entity === 0 ? undefined : hit.point.y;
}

/** The point of the level that is seen at a place on the screen, each of x and y from -1 to 1. */
export function pointAt(world: World, camera: PerspectiveCamera, x: number, y: number) {
  const plain = ({ x, y, z }: Vector3) => ({ x, y, z });
  const way = new Vector3(x, y, 0.5).unproject(camera).sub(camera.position);
  const ray = { origin: plain(camera.position), direction: plain(way), length: REACH };
  const hit = world.castRay(ray, LEVEL_ONLY);
  return hit.entity === 0 ? undefined : hit;
}

/** A camera that looks down on a point of the ground, as in a strategy game. */
export class Overhead {
  readonly focus = new Vector3();
  heading = 0;
  /** rad below the horizon. */
  dip = 0.36;
  distance = 100;

  /** Looks at the middle of some points, from far enough to see most of them. */
  frame(points: Float64Array): void {
    this.focus.copy(middleOf(points));
    const each = new Vector3();
    let sum = 0;
    for (let at = 0; at < points.length; at += 3) {
      sum += each.fromArray(points, at).distanceTo(this.focus);
    }
    this.distance = MathUtils.clamp(12 + (2.5 * sum) / (points.length / 3), NEAREST, FURTHEST);
    this.focus.y += CLEARANCE;
  }

  look(right: number, down: number): void {
    this.heading += SENSITIVITY * right;
    this.dip = MathUtils.clamp(this.dip + SENSITIVITY * down, FLATTEST, STEEPEST);
  }

  zoom(factor: number): void {
    this.distance = MathUtils.clamp(this.distance * factor, NEAREST, FURTHEST);
  }

  /** By so many times its distance. */
  pan(world: World, forward: number, right: number): void {
    const way = new Vector3(right, 0, -forward).applyEuler(new Euler(0, -this.heading, 0));
    const length = way.length() * this.distance;
    this.focus.addScaledVector(way, this.distance);
    const ground = groundUnder(world, this.focus, length);
    if (ground !== undefined) this.focus.y = ground + CLEARANCE;
  }

  view(world: World): CameraView {
    const rotation = new Quaternion().setFromEuler(new Euler(-this.dip, -this.heading, 0, 'YXZ'));
    const position = new Vector3(0, 0, this.distance).applyQuaternion(rotation).add(this.focus);
    const ground = groundUnder(world, position, this.distance / 2) ?? -Infinity;
    position.y = Math.max(position.y, ground + CLEARANCE);
    return {
      pose: { position, rotation },
      field_of_view: FIELD_OF_VIEW,
      // As far out as it can be, or the shore would flicker from a height.
      near_plane: Math.min(this.distance / 40, (position.y - ground) / 3),
      hide_entity: false,
    };
  }
}
