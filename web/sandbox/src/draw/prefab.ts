import { Mesh, MeshBasicMaterial, type Group, type Material } from 'three';
import { shadowed } from './objects.js';

/** A slider in the tuning panel makes a new recipe for each value, so the oldest are dropped. */
const MOST_KEPT = 128;
const UNPAINTED = new MeshBasicMaterial();
const kept = new Map<string, Group>();

/**
 * A model that is built once for each `recipe` of plain data, and then copied in any paint. Building
 * a vehicle takes longer than a frame, and in a match one appears every few seconds.
 */
export function prefab(
  recipe: unknown[],
  colour: Material,
  build: (paint: Material) => Group,
): Group {
  const key = JSON.stringify(recipe);
  const original = kept.get(key) ?? build(UNPAINTED);
  kept.set(key, original);
  for (const old of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(old);
  const copy = original.clone();
  copy.traverse((node) => {
    if (node instanceof Mesh && node.material === UNPAINTED) node.material = colour;
  });
  return shadowed(copy);
}
