// Builds models out of simple shapes, merged into one mesh for each material.
import { CylinderGeometry, ExtrudeGeometry, Group, Mesh, MeshPhysicalMaterial } from 'three';
import { MeshStandardMaterial, Quaternion, Shape, SphereGeometry, Vector2, Vector3 } from 'three';
import type { BufferGeometry, Material } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { shadowed, shared } from './objects.js';

export type Point = readonly [x: number, y: number, z: number];
/** A corner of a side view. */
export type Corner = readonly [z: number, y: number];

function finish(color: string, roughness: number, metalness = 0, emissive = '#000'): Material {
  return shared(new MeshStandardMaterial({ color, roughness, metalness, emissive }));
}

export const RUBBER = finish('#2e2e31', 0.9);
export const TRIM = finish('#3c3f46', 0.55);
export const STEEL = finish('#d5d9df', 0.3, 0.8);
export const WHITE = finish('#f1efe9', 0.45);
export const GLASS = finish('#16222f', 0.06, 0.4);
export const HEADLAMP = finish('#fff', 0.3, 0, '#fff2c8');
export const TAIL_LAMP = finish('#900', 0.3, 0, '#ff2412');

/** One for each player of a full match. */
const COLOURS = [
  ...['#ff6a1f', '#1f8fff', '#ffc21f', '#12b886', '#e8384f', '#9b6bff', '#ff7ac8', '#3fdcf0'],
  ...['#a5d92b', '#2b45c9', '#a8642e', '#c42bc0', '#2c7d32', '#ffb08f', '#8fa3b8', '#8c1d34'],
];
const PAINTS = COLOURS.map((color) =>
  shared(new MeshPhysicalMaterial({ color, roughness: 0.55, clearcoat: 0.4 })),
);

/** The paint of the nth entity of a kind. */
export function paint(index: number): Material {
  return PAINTS[index % PAINTS.length] ?? WHITE;
}

export function paintColour(index: number): string {
  return COLOURS[index % COLOURS.length] ?? 'white';
}

export class Kit {
  readonly #parts = new Map<Material, BufferGeometry[]>();

  add(material: Material, geometry: BufferGeometry): this {
    const plain = (geometry.index ? geometry.toNonIndexed() : geometry).deleteAttribute('uv');
    this.#parts.set(material, [...(this.#parts.get(material) ?? []), plain]);
    return this;
  }

  box(material: Material, size: Point, centre: Point, rounding = 0.025): this {
    return this.add(material, new RoundedBoxGeometry(...size, 2, rounding).translate(...centre));
  }

  ball(material: Material, radius: number, centre: Point): this {
    return this.add(material, new SphereGeometry(radius, 16, 12).translate(...centre));
  }

  rod(material: Material, radius: number, from: Point, to: Point, endRadius = radius): this {
    const way = new Vector3(...to).sub(new Vector3(...from));
    const length = way.length();
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), way.normalize());
    const rod = new CylinderGeometry(endRadius, radius, length, 16).translate(0, length / 2, 0);
    return this.add(material, rod.applyQuaternion(turn).translate(...from));
  }

  /** Rods from point to point, with round joints. */
  tube(material: Material, radius: number, ...points: Point[]): this {
    for (const [index, point] of points.entries()) {
      const next = points[index + 1];
      if (next) this.rod(material, radius, point, next);
      this.ball(material, radius, point);
    }
    return this;
  }

  /** A side view drawn out across the model, with bevelled edges. `narrowing` scales the width. */
  slab(
    material: Material,
    width: number,
    corners: readonly Corner[],
    narrowing: (y: number, z: number) => number = () => 1,
  ): this {
    const bevel = 0.04;
    const depth = width - 2 * bevel;
    const slab = new ExtrudeGeometry(new Shape(corners.map(([z, y]) => new Vector2(z, y))), {
      depth,
      bevelSize: bevel,
      bevelOffset: -bevel,
      bevelThickness: bevel,
      bevelSegments: 2,
    });
    const points = slab
      .translate(0, 0, -depth / 2)
      .rotateY(-Math.PI / 2)
      .getAttribute('position');
    for (let i = 0; i < points.count; i++) {
      points.setX(i, points.getX(i) * narrowing(points.getY(i), points.getZ(i)));
    }
    slab.computeVertexNormals();
    return this.add(material, slab);
  }

  /** Calls `add` for the left side, with -1, and for the right, with 1. */
  bothSides(add: (side: number) => void): this {
    [-1, 1].forEach(add);
    return this;
  }

  build(): Group {
    const meshes = [...this.#parts].map(([key, parts]) => new Mesh(mergeGeometries(parts), key));
    return shadowed(new Group().add(...meshes));
  }
}
