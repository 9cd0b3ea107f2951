// The library's convex shapes as geometry, and as outlines.
import { BoxGeometry, CapsuleGeometry, EdgesGeometry, Euler, Group } from 'three';
import { LineBasicMaterial, LineSegments, Quaternion, SphereGeometry, Vector3 } from 'three';
import type { BufferGeometry } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import type { Shape } from 'tread';
import { shared } from './objects.js';

const OUTLINE = shared(
  new LineBasicMaterial({ color: '#5dffb0', depthTest: false, transparent: true, fog: false }),
);
const LEVEL_OUTLINE = shared(new LineBasicMaterial({ color: '#5dffb0' }));

function centred({ type, extent, radius, height, points }: Shape, sides: number): BufferGeometry {
  switch (type) {
    case 'box':
      return new BoxGeometry(extent.x, extent.y, extent.z);
    case 'sphere':
      return new SphereGeometry(radius, sides, sides / 2);
    case 'capsule':
      return new CapsuleGeometry(radius, height - 2 * radius, sides / 4, sides);
    case 'hull':
      return new ConvexGeometry(points.map((point) => new Vector3().copy(point)));
  }
}

/** Moves geometry from a shape's own frame to that of its entity. */
export function inPlace(geometry: BufferGeometry, shape: Shape): BufferGeometry {
  const turn = new Euler(shape.pitch, -shape.heading, -shape.roll, 'YXZ');
  const { x, y, z } = shape.offset;
  return geometry.applyQuaternion(new Quaternion().setFromEuler(turn)).translate(x, y, z);
}

export function shapeGeometry(shape: Shape, sides = 32): BufferGeometry {
  return inPlace(centred(shape, sides), shape);
}

/** Seen through everything. */
export function outlineOf(shapes: readonly Shape[]): Group {
  const edges = shapes.map((shape) => new EdgesGeometry(shapeGeometry(shape, 12)));
  return new Group().add(...edges.map((each) => new LineSegments(each, OUTLINE)));
}

export function levelOutlineOf(geometry: BufferGeometry): LineSegments {
  return new LineSegments(new EdgesGeometry(geometry), LEVEL_OUTLINE);
}
