import { Group } from 'three';
import type { KindView } from '../kind.js';

/** A Throng draws them all, and the first stands for the rest in the menus. */
export const human: KindView = {
  createModel: () => ({ body: new Group() }),
  appearance: () => 0,
};
