import type { Object3D } from 'three';
import type { Id } from 'tread';

/** Whatever it came from, a scene reaches the simulation as a saved file. */
export interface Scene {
  title: string;
  bytes: Uint8Array;
  /** Models to draw in place of the bare triangles of these placements. */
  scenery?: Map<Id, Object3D>;
  /** What the user should know once it is open. */
  notice?: string;
}
