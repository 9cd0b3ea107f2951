// Placing and freeing three.js objects.
import { BackSide, Texture, type BufferGeometry, type Material, type Object3D } from 'three';
import type { Pose } from 'tread';

export function place(object: Object3D, { position, rotation }: Pose): void {
  object.position.copy(position);
  object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
}

function materialsOf(node: Object3D): Material[] {
  return [(node as { material?: Material | Material[] }).material ?? []].flat();
}

/** Shadows are cast by faces that are turned away, so that a lit face never shadows itself. */
export function shadowed<T extends Object3D>(object: T): T {
  object.traverse((node) => {
    node.castShadow = node.receiveShadow = true;
    for (const material of materialsOf(node)) material.shadowSide = BackSide;
  });
  return object;
}

/** Marks a material as used by many models, so that none of them frees it. */
export function shared<T extends Material>(material: T): T {
  material.userData.isShared = true;
  return material;
}

function free(material: Material): void {
  if (material.userData.isShared) return;
  for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
  material.dispose();
}

/** Takes objects out of the scene, and frees what they hold on the graphics card. */
export function discard(...objects: (Object3D | undefined)[]): void {
  for (const object of objects) {
    object?.removeFromParent().traverse((node) => {
      (node as { geometry?: BufferGeometry }).geometry?.dispose();
      materialsOf(node).forEach(free);
    });
  }
}
