// What is destroyed is drawn burnt.
import { Mesh, MeshStandardMaterial, type Material, type Object3D } from 'three';
import { TreadError, type Id, type World } from 'tread';
import { shared } from '../draw/objects.js';

const CHARRED = shared(new MeshStandardMaterial({ color: '#26221f', roughness: 1 }));
const unburnt = new WeakMap<Object3D, Material>();

export function isDestroyed(world: World, id: Id): boolean {
  try {
    return world.entityGetHealth(id).destroyed;
  } catch (failure) {
    if (failure instanceof TreadError && failure.status === 'not_found') return false;
    throw failure;
  }
}

/** A rewind or a rollback can take it back. */
export function setBurnt(model: Object3D | undefined, isBurnt: boolean): void {
  model?.traverse((node) => {
    if (!(node instanceof Mesh && node.material instanceof MeshStandardMaterial)) return;
    if (!unburnt.has(node)) unburnt.set(node, node.material);
    node.material = isBurnt ? CHARRED : unburnt.get(node);
  });
}
