import type { Kind } from 'tread';
import { character } from './character/index.js';
import { human } from './human/index.js';
import type { KindView } from './kind.js';
import { placement } from './placement.js';
import { prop } from './prop.js';
import { vehicle } from './vehicle/index.js';
import { walker } from './walker/index.js';

/** A kind without a row here is simulated, but not drawn. */
export const KINDS: Partial<Record<Kind, KindView>> = {
  vehicle,
  walker,
  character,
  human,
  prop,
  placement,
};
