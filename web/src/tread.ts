import { Extension, type Layouts } from './extension.js';
import { TreadCalls } from './generated/calls.js';
import type { Presets, States, Tunings } from './generated/types.js';
import { fallible, filled, given, KIND } from './kinds.js';
import {
  createHeightfield,
  createMesh,
  type HeightfieldData,
  type MeshData,
  type Piece,
} from './piece.js';
import { Block } from './runtime/block.js';
import type { Runtime } from './runtime/runtime.js';
import type { Parameter } from './runtime/schema.js';
import { writeTuningFile } from './tuning-file.js';

const PRESET: Parameter = { name: 'preset', role: 'value', type: { is: 'string' } };

/** The functions of the C API that belong to no world, piece, snapshot, recorder or file. */
export class Tread extends TreadCalls {
  /** @internal */
  readonly runtime: Runtime;

  /** @internal */
  constructor(runtime: Runtime) {
    super();
    this.runtime = runtime;
  }

  /** A preset as a plain object, to change and then give to `world.tuningAdd`. */
  tuningInit<K extends keyof Tunings>(kind: K, preset?: Presets[K]): Tunings[K] {
    const signature = fallible(KIND, PRESET, ...filled(kind, 'tuning'));
    const name = preset ?? this.kindPreset(kind, 0);
    return this.runtime.invoke('tuning_init', [kind, name], signature) as Tunings[K];
  }

  /** Throws if `world.tuningAdd` would. */
  tuningCheck<K extends keyof Tunings>(kind: K, tuning: Tunings[K]): void {
    this.runtime.invoke('tuning_check', [kind, tuning], fallible(KIND, given(kind, 'tuning')));
  }

  /** The text of a YAML tuning file, which the `tread` program reads back to the same bits. */
  tuningWrite<K extends keyof Tunings>(kind: K, tuning: Tunings[K]): string {
    this.tuningCheck(kind, tuning);
    return writeTuningFile(kind, this.kindTuningTable(kind)?.fields ?? [], tuning);
  }

  pieceCreateMesh(mesh: MeshData): Piece {
    return createMesh(this.runtime, mesh);
  }

  pieceCreateHeightfield(heightfield: HeightfieldData): Piece {
    return createHeightfield(this.runtime, heightfield);
  }

  /** Reaches what a game has linked beside the core, in a module that was given to `load`. */
  extend<Structs>(layouts: Layouts): Extension<Structs> {
    return new Extension(this.runtime, layouts);
  }

  /** Zeroed room for structs that C changes from call to call: cameras, tracks and figures. */
  block<Name extends keyof States>(name: Name, length = 1): Block<States[Name]> {
    return Block.create(this.runtime, name, length);
  }
}
