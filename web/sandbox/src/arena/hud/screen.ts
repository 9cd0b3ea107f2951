// From the world to the screen.
import { Vector3, type Camera } from 'three';
import type { Position } from 'tread';

/** Moves an element over a point, or hides it if there is none or that is behind the camera. */
export function pin(element: HTMLElement, camera: Camera, point: Position | undefined): void {
  const seen = point && new Vector3().copy(point).project(camera);
  element.hidden = !seen || Math.abs(seen.z) > 1;
  if (seen) element.style.translate = `${50 * (1 + seen.x)}vw ${50 * (1 - seen.y)}vh`;
}

/** m on the level from the camera to a point: to its right, and ahead of it. */
export function offsetFrom(camera: Camera, point: Position): { right: number; ahead: number } {
  const side = new Vector3().setFromMatrixColumn(camera.matrixWorld, 0);
  const way = new Vector3().copy(point).sub(camera.position);
  return { right: way.x * side.x + way.z * side.z, ahead: way.x * side.z - way.z * side.x };
}
