// Arena's C library, in the sandbox's own module.
import { load, type Extension, type Position, type Tread, type World } from 'tread';
import {
  ARENA_MAX_HULKS,
  ARENA_MAX_PICKUPS,
  ARENA_MAX_PLAYERS,
  LAYOUTS,
} from './generated/types.js';
import type {
  ArenaControls,
  ArenaHulkView,
  ArenaPickupView,
  ArenaPlayerView,
  Structs,
} from './generated/types.js';

export interface Fighter extends ArenaPlayerView {
  /** Its place in the roster. */
  player: number;
}

export class Rules {
  readonly c: Extension<Structs>;

  private constructor(readonly tread: Tread) {
    this.c = tread.extend<Structs>(LAYOUTS);
  }

  static async load(): Promise<Rules> {
    return new Rules(await load(new URL('../../../../build/wasm/arena.wasm', import.meta.url)));
  }

  /** On the built-in level. */
  createWorld(seed: bigint): World {
    const { c } = this;
    return c.adoptWorld(
      c.word((made) => {
        c.attempt('arena_world_create', 0, seed, 0, made);
      }),
    );
  }

  /** From the saved file that a server starts with. */
  openWorld(bytes: Uint8Array): World {
    const [file, world] = [this.tread.fileOpen(bytes), this.tread.worldCreate()];
    file.seek(world, file.getInfo().first_tick);
    file.destroy();
    if (!this.c.call('arena_world_is_arena', world)) {
      throw new Error('the server runs another game, or another version of Arena');
    }
    this.c.call('arena_world_hook', world);
    return world;
  }

  /** The bytes of an input. With a `target`, the player's weapon aims at that. */
  pack(world: World, player: number, controls: ArenaControls, target?: Position): Uint8Array {
    const { c } = this;
    return c.scoped(() => {
      const [asked, input] = [c.put('arena_controls', controls), c.room('arena_input')];
      if (target) c.call('arena_aim_at', world, player, c.put('position', target), asked);
      // WebAssembly's C ABI returns a struct through a hidden first argument.
      c.call('arena_input_pack', input, asked);
      return c.read('arena_input', input).bytes;
    });
  }

  fighters(world: World): Fighter[] {
    const { c } = this;
    return c.scoped(() => {
      const view = c.room('arena_player_view');
      return [...Array(ARENA_MAX_PLAYERS).keys()].flatMap((player) =>
        c.call('arena_get_player', world, player, view)
          ? { ...c.read('arena_player_view', view), player }
          : [],
      );
    });
  }

  pickups(world: World): ArenaPickupView[] {
    return this.#list(world, 'arena_get_pickups', 'arena_pickup_view', ARENA_MAX_PICKUPS);
  }

  hulks(world: World): ArenaHulkView[] {
    return this.#list(world, 'arena_get_hulks', 'arena_hulk_view', ARENA_MAX_HULKS);
  }

  #list<Name extends keyof Structs>(
    world: World,
    get: string,
    name: Name,
    most: number,
  ): Structs[Name][] {
    const { c } = this;
    return c.scoped(() => {
      const views = c.room(name, most);
      return c.readArray(name, views, c.call(get, world, views));
    });
  }
}
