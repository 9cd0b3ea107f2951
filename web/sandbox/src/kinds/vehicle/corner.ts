import { BoxGeometry, Group, LatheGeometry, Vector2, type Material } from 'three';
import type { Axle, WheelView } from 'tread';
import { Kit, RUBBER, STEEL, TRIM, WHITE } from '../../draw/kit.js';
import { place } from '../../draw/objects.js';
import { prefab } from '../../draw/prefab.js';

const SPOKES = 5;
const LUGS = 18;
/** Larger wheels (m) than a road car's get lugs. */
const ROAD_RADIUS = 0.38;

/** Turns a profile of [radius, distance along the axle] about the axle. */
function turned(...profile: [number, number][]): LatheGeometry {
  const points = profile.map(([radius, along]) => new Vector2(radius, along));
  return new LatheGeometry(points, 32).rotateZ(-Math.PI / 2);
}

function addTyre(kit: Kit, radius: number, half: number): void {
  const hasLugs = radius > ROAD_RADIUS;
  const [bead, crown] = [0.6 * radius, hasLugs ? 0.95 * radius : radius];
  const wall: [number, number][] = [
    [bead, 0.85 * half],
    [0.8 * crown, half],
    [0.95 * crown, 0.92 * half],
    [crown, 0.65 * half],
  ];
  const otherWall = wall.map(([out, along]): [number, number] => [out, -along]);
  kit.add(RUBBER, turned(...otherWall, ...wall.reverse()));
  for (let lug = 0; hasLugs && lug < 2 * LUGS; lug++) {
    const block = new BoxGeometry(0.9 * half, 0.12 * radius, 0.19 * radius);
    const across = (lug % 2 === 0 ? 0.5 : -0.5) * half;
    kit.add(RUBBER, block.translate(across, 0.935 * radius, 0).rotateX((lug * Math.PI) / LUGS));
  }
}

/** One spoke is painted, so that the wheel's turning can be followed. */
function createWheel(axle: Axle, side: number, paint: Material): Group {
  const radius = axle.wheel_radius;
  const half = Math.max(axle.wheel_width, 0.2 * radius) / 2;
  const [rim, face] = [0.6 * radius, side * 0.7 * half];
  const kit = new Kit();
  addTyre(kit, radius, half);
  kit.rod(TRIM, rim, [-0.4 * half, 0, 0], [0.4 * half, 0, 0]);
  kit.add(
    WHITE,
    turned(
      [rim, 0.9 * half],
      [0.88 * rim, 0.9 * half],
      [0.88 * rim, -0.9 * half],
      [rim, -0.9 * half],
    ),
  );
  kit.rod(STEEL, 0.16 * radius, [0, 0, 0], [side * 0.95 * half, 0, 0]);
  for (let spoke = 0; spoke < SPOKES; spoke++) {
    const bar = new BoxGeometry(0.3 * half, 0.9 * rim, 0.15 * radius).translate(
      face,
      0.45 * rim,
      0,
    );
    kit.add(spoke === 0 ? paint : WHITE, bar.rotateX((2 * Math.PI * spoke) / SPOKES));
  }
  return kit.build();
}

/** A wheel, its upright and its two telescoping arms, each put where the library says. */
export class Corner {
  readonly root = new Group();
  readonly #wheel: Group;
  readonly #upright: Group;
  readonly #sleeves: [Group, Group];
  readonly #rams: [Group, Group];

  /** `side` is -1 on the left and 1 on the right. */
  constructor(axle: Axle, side: number, scale: number, paint: Material) {
    const reach = 0.68 * side * axle.arm_span * scale;
    const girth = 0.085 * axle.wheel_radius;
    const post = (axle.arm_spacing * scale) / 2 + girth;
    const sleeve = prefab(['sleeve', girth, reach], paint, (own) =>
      new Kit()
        .rod(own, girth, [0, 0, 0], [0.8 * reach, 0, 0])
        .ball(own, 1.4 * girth, [0, 0, 0])
        .build(),
    );
    const ram = new Kit().rod(STEEL, 0.62 * girth, [0, 0, 0], [-1.2 * reach, 0, 0]).build();
    this.#wheel = prefab(['wheel', axle.wheel_radius, axle.wheel_width, side], paint, (own) =>
      createWheel(axle, side, own),
    );
    this.#upright = new Kit().rod(TRIM, 1.3 * girth, [0, -post, 0], [0, post, 0]).build();
    this.#sleeves = [sleeve, sleeve.clone()];
    this.#rams = [ram, ram.clone()];
    this.root.add(this.#wheel, this.#upright, ...this.#sleeves, ...this.#rams);
  }

  draw({ wheel, pivot, upper, lower }: WheelView): void {
    place(this.#wheel, wheel);
    place(this.#upright, pivot);
    place(this.#sleeves[0], upper.inner);
    place(this.#sleeves[1], lower.inner);
    place(this.#rams[0], upper.outer);
    place(this.#rams[1], lower.outer);
  }
}
