// Many figures of one level of detail, in one draw call.
import { BackSide, Color, DynamicDrawUsage, InstancedBufferGeometry, Mesh } from 'three';
import { InstancedInterleavedBuffer, InterleavedBufferAttribute } from 'three';
import { MeshDepthMaterial, MeshStandardMaterial } from 'three';
import type { BufferGeometry, Vector3 } from 'three';
import { shared } from '../../draw/objects.js';
import { CLOTHS } from './figure.js';
import { defines, POSES } from './poses.js';

/** Each is four floats of a figure's row. The shader says what they hold. */
const ATTRIBUTES = ['place', 'gait', 'stance', 'build'];
const ROW = 4 * ATTRIBUTES.length;

const FIGURE = /* glsl */ `
  attribute vec3 part;   // bone, side, cloth
  attribute vec4 place;  // position, heading
  attribute vec4 gait;   // the share of its cycle, the swing of its thighs, its ground's gradient
  attribute vec4 stance; // the last posture, the present one, and how far the change has come
  attribute vec4 build;  // scale, and a random number from 0 to 1
  ${POSES}

  float chance(float draw) {
    return fract(build.y * draw);
  }

  void placeFigure(inout vec3 point, inout vec3 facing) {
    float habit = 2.0 * chance(17.0) - 1.0;
    Pose pose = poseOf(int(stance.y), part.y, gait.x, gait.y, habit);
    if (stance.z < 1.0) {
      Pose last = poseOf(int(stance.x), part.y, gait.x, gait.y, habit);
      pose = between(last, pose, smoothstep(0.0, 1.0, stance.z));
    }
    bend(pose, int(part.x), part.y, point, facing);
    point *= build.x * (0.92 + 0.09 * chance(29.0));
    point.xz = turned(point.xz, place.w);
    facing.xz = turned(facing.xz, place.w);
    point.y += dot(point.xz, gait.zw);
    point += place.xyz;
  }
`;

/** A GLSL function that picks one of the colours, by a number from 0 to 1. */
function picker(name: string, colours: string): string {
  const all = colours.split(' ').map((each) => `vec3(${new Color(each).toArray().join()})`);
  return `vec3 ${name}(float share) { return vec3[](${all.join()})[int(share * ${all.length}.0)]; }`;
}

const DRESS = /* glsl */ `
  ${defines(CLOTHS)}
  ${picker('shirt', '#f0702a #2f86de #f2bd32 #1fa583 #d8404c #8867d8 #ece9e0 #ece9e0 #35507e')}
  ${picker('trousers', '#2c3c5c #46618c #33353b #a08d6c #5b5f66')}
  ${picker('skin', '#f0c6a4 #dba77c #b57c52 #86563a #5e3c29')}
  ${picker('hair', '#201a17 #201a17 #4a3020 #80532a #c9a55c #a9a6a0')}

  vec3 dress() {
    int cloth = int(part.z);
    if (cloth == SLEEVE) cloth = chance(43.0) < 0.5 ? SHIRT : SKIN;
    if (cloth == SHIRT) return shirt(build.y);
    if (cloth == TROUSERS) return trousers(chance(59.0));
    if (cloth == SKIN) return skin(chance(71.0));
    return cloth == HAIR ? hair(chance(83.0)) : vec3(0.03);
  }
`;

function posed(vertexShader: string, extra = '', work = ''): string {
  const start = 'vec3 transformed = position, objectNormal = normal;';
  return vertexShader
    .replace(
      'void main() {',
      `${FIGURE} ${extra} void main() { ${start} placeFigure(transformed, objectNormal); ${work}`,
    )
    .replace(/#include <begin(normal)?_vertex>/g, '');
}

const CLOTHED = shared(new MeshStandardMaterial({ roughness: 0.8, shadowSide: BackSide }));
CLOTHED.onBeforeCompile = (shader) => {
  shader.vertexShader = posed(shader.vertexShader, `varying vec3 dye;\n${DRESS}`, 'dye = dress();');
  shader.fragmentShader = shader.fragmentShader
    .replace('void main() {', 'varying vec3 dye; void main() {')
    .replace('#include <color_fragment>', 'diffuseColor.rgb = dye;');
};

const SHADOW = new MeshDepthMaterial();
SHADOW.onBeforeCompile = (shader) => {
  shader.vertexShader = posed(shader.vertexShader);
};

/** Fill it afresh for each frame: `clear`, a row for each `add`, and `send`. */
export class Batch {
  readonly mesh: Mesh<InstancedBufferGeometry>;
  readonly rows: Float32Array;
  readonly #buffer: InstancedInterleavedBuffer;

  constructor(
    figure: BufferGeometry,
    readonly capacity: number,
    castsShadow: boolean,
  ) {
    this.rows = new Float32Array(ROW * capacity);
    this.#buffer = new InstancedInterleavedBuffer(this.rows, ROW).setUsage(DynamicDrawUsage);
    const geometry = new InstancedBufferGeometry().setIndex(figure.index);
    geometry.attributes = figure.attributes;
    for (const [index, name] of ATTRIBUTES.entries()) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, 4, 4 * index));
    }
    this.mesh = new Mesh(geometry, CLOTHED);
    this.mesh.customDepthMaterial = SHADOW;
    this.mesh.frustumCulled = false;
    this.mesh.castShadow = this.mesh.receiveShadow = castsShadow;
  }

  get count(): number {
    return this.mesh.geometry.instanceCount;
  }

  /** Rows are floats, so they are placed about an `origin` near the camera. */
  clear(origin: Vector3): void {
    this.mesh.position.copy(origin);
    this.mesh.geometry.instanceCount = 0;
  }

  /** Gives the index in `rows` at which to write one more. */
  add(): number {
    return ROW * this.mesh.geometry.instanceCount++;
  }

  send(): void {
    this.mesh.visible = this.count > 0;
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, ROW * this.count);
    this.#buffer.needsUpdate = true;
  }
}
