import { Color, IcosahedronGeometry, InstancedMesh, MeshBasicMaterial } from 'three';
import { Object3D, Vector3 } from 'three';
import type { Position, Vec3 } from 'tread';

const CAPACITY = 1500;

/** How a number of puffs look and fly. */
export interface Burst {
  count: number;
  /** m, s and m/s; each puff gets from half of it to all. */
  radius: number;
  life: number;
  speed: number;
  /** m/s² upward. */
  lift: number;
  colours: readonly [from: Color, to: Color];
}

interface Puff {
  burst: Burst;
  birth: number;
  scale: number;
  from: Position;
  velocity: Vector3;
}

/** It thins toward a ball's rim, as a cloud does. */
function createHaze(): MeshBasicMaterial {
  const material = new MeshBasicMaterial({
    toneMapped: false,
    transparent: true,
    depthWrite: false,
  });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying float facing;\n${shader.vertexShader}`.replace(
      '#include <fog_vertex>',
      '$&\nfacing = dot(normalize(normalMatrix * normal), normalize(-mvPosition.xyz));',
    );
    shader.fragmentShader = `varying float facing;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      '$&\ndiffuseColor.a = 0.85 * smoothstep(0.3, 1.0, facing);',
    );
  };
  return material;
}

/** Fire, smoke, dust and sparks: balls that swell and shrink. Each is a function of the time. */
export class Puffs {
  readonly mesh = new InstancedMesh(new IcosahedronGeometry(1, 1), createHaze(), CAPACITY);
  readonly #ball = new Object3D();
  readonly #colour = new Color();
  #puffs: Puff[] = [];

  constructor() {
    this.mesh.frustumCulled = false;
    this.mesh.count = 0;
    this.mesh.setColorAt(0, this.#colour);
  }

  /** `drift` (m/s) is added to each one's own velocity. */
  add(burst: Burst, birth: number, from: Position, drift?: Vec3): void {
    const some = () => 0.5 + Math.random() / 2;
    for (let made = 0; made < burst.count; made++) {
      const velocity = new Vector3().randomDirection().multiplyScalar(some() * burst.speed);
      if (drift) velocity.add(drift);
      this.#puffs.push({ burst, birth, scale: some(), from, velocity });
    }
    this.#puffs.splice(0, this.#puffs.length - CAPACITY);
  }

  /** Drops those that are over, and those that a rewind has left in the future. */
  keep(time: number): void {
    this.#puffs = this.#puffs.filter(
      ({ birth, burst, scale }) => birth <= time && time < birth + scale * burst.life,
    );
  }

  /** Instances are floats, so they are placed about an `origin` near the camera. */
  draw(time: number, origin: Position): void {
    const { mesh } = this;
    mesh.position.copy(origin);
    mesh.count = this.#puffs.length;
    for (const [index, { burst, birth, scale, from, velocity }] of this.#puffs.entries()) {
      const age = Math.max(time - birth, 0);
      const share = Math.min(age / (scale * burst.life), 1);
      // Drag brings it to rest as it ends.
      const { position } = this.#ball;
      position
        .copy(from)
        .sub(origin)
        .addScaledVector(velocity, age * (1 - share / 2));
      position.y += (burst.lift * age * age) / 2;
      this.#ball.scale.setScalar(
        scale * burst.radius * Math.min(0.4 + 4 * share, 1) * (1 - share ** 3),
      );
      this.#ball.updateMatrix();
      mesh.setMatrixAt(index, this.#ball.matrix);
      mesh.setColorAt(index, this.#colour.lerpColors(...burst.colours, Math.sqrt(share)));
    }
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }
}
