// The camera, and the point under its crosshair.
import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { CameraSettings, CameraView, Id, Position, Tread } from 'tread';
import type { Subject } from '../kinds/kind.js';
import { Rig } from '../play/rig.js';

const UP = new Vector3(0, 1, 0);
const [WIDE, NARROW] = [1.1, 0.42];
/** rad for each count of the mouse, in the wide view. */
const SENSITIVITY = 0.0022;
/** s in which the zoom, and the turn toward a killer, close to 1/e. */
const [ZOOM_TIME, TURN_TIME] = [0.06, 0.5];
/** m: the crosshair finds nothing nearer to the weapon than the one, or further than the other. */
const [NEAREST, FURTHEST] = [2, 300];

/** For each ride. It looks over the top, so that the ride never hides what is aimed at. */
const FRAMING: Partial<CameraSettings>[] = [
  { distance: 7.5, focus_height: 1.5 },
  { distance: 12, focus_height: 2.3 },
  { distance: 14, focus_height: 2 },
  { distance: 4.4, focus_height: 0.5 },
];

function facing(from: Position, to: Position): Quaternion {
  const way = new Vector3().copy(to).sub(from);
  return new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(new Vector3(), way, UP));
}

export class Eye {
  readonly #rig: Rig;
  /** What it last followed, and the character whose life that was. */
  #body: Id = 0;
  #life: Id = 0;
  #view: CameraView | undefined;

  constructor(tread: Tread) {
    const settings = { size_factor: 0, rest_pitch: -0.1, up_limit: 0.8, down_limit: 1.1 };
    this.#rig = new Rig(tread, { ...settings, mode: 'orbit', field_of_view: WIDE });
  }

  get angles(): { heading: number; pitch: number } {
    return this.#rig.camera.read().angles;
  }

  look(right: number, down: number, isZoomed: boolean, seconds: number): void {
    const { settings } = this.#rig;
    const wanted = isZoomed ? NARROW : WIDE;
    settings.field_of_view = MathUtils.damp(settings.field_of_view, wanted, 1 / ZOOM_TIME, seconds);
    settings.sensitivity = (SENSITIVITY * settings.field_of_view) / WIDE;
    this.#rig.look(right, down);
  }

  /** Only a new life turns it. Changing seats or being corrected leaves the aim alone. */
  follow(body: Subject, ride: number, life: Id, isNewTick: boolean): void {
    if (!isNewTick && body.id === this.#body) return;
    this.#body = body.id;
    const rig = this.#rig;
    const { angles } = rig.camera.read();
    Object.assign(rig.settings, FRAMING[ride]);
    rig.advance(body, false);
    if (life === this.#life) rig.camera.write({ angles });
    this.#life = life;
  }

  /** What lies under the crosshair, beyond the weapon's `pivot`. */
  target(body: Subject, pivot: Position, aspect: number): Position {
    const { position, rotation } = this.#rig.view(body, aspect, 1, 0).pose;
    const direction = body.tread.rotate(rotation, { x: 0, y: 0, z: -1 });
    const skipped = new Vector3().copy(pivot).sub(position).dot(direction) + NEAREST;
    const along = (distance: number) => {
      const { x, y, z } = new Vector3().copy(position).addScaledVector(direction, distance);
      return { x, y, z };
    };
    const ray = { origin: along(skipped), direction, length: FURTHEST };
    const hit = body.world.castRay(ray, { ignore: body.id });
    return hit.entity === 0 ? along(skipped + FURTHEST) : hit.point;
  }

  behind(body: Subject, aspect: number, share: number, seconds: number): CameraView {
    return (this.#view = this.#rig.view(body, aspect, share, seconds));
  }

  /** Between lives it stays where it was, and turns to watch. Undefined before the first. */
  watching(point: Position | undefined, seconds: number): CameraView | undefined {
    if (!this.#view || !point) return this.#view;
    const { position, rotation } = this.#view.pose;
    const turned = new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
    turned.slerp(facing(position, point), 1 - Math.exp(-seconds / TURN_TIME));
    const pose = { position, rotation: turned };
    return (this.#view = { ...this.#view, pose, field_of_view: this.#rig.settings.field_of_view });
  }
}

/** From high up, circling `middle` once in two minutes. */
export function overview(middle: Position, time: number): CameraView {
  const position = new Vector3()
    .setFromCylindricalCoords(75, (time * Math.PI) / 60, 38)
    .add(middle);
  const pose = { position, rotation: facing(position, middle) };
  return { pose, field_of_view: WIDE, near_plane: 0.5, hide_entity: false };
}
