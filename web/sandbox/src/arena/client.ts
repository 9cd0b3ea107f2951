// The library's tread_client.
import type { Difference, Extension, World, WorldEvent } from 'tread';
import { ARENA_VERSION, CHOICES } from './generated/types.js';
import type { ClientDef, ClientInfo, Reason, SessionStats, Structs } from './generated/types.js';
import type { Seat } from './match.js';

const now = () => performance.now() / 1000;

/** It lasts as long as the page. */
export class Client {
  readonly #c: Extension<Structs>;
  readonly #world: World;
  readonly #address: number;

  constructor(c: Extension<Structs>, world: World, def: Partial<ClientDef>) {
    this.#c = c;
    this.#world = world;
    this.#address = c.word((made) => {
      const whole = c.put('client_def', { game: 'arena', game_version: ARENA_VERSION, ...def });
      c.attempt('tread_client_create', world, whole, made);
    });
    c.call('watch_client', this.#address);
  }

  get info(): ClientInfo {
    return this.#get('tread_client_get_info', 'client_info');
  }

  get stats(): SessionStats {
    return this.#get('tread_client_get_stats', 'session_stats');
  }

  setInput(bytes: Uint8Array): void {
    const c = this.#c;
    c.scoped(() => {
      c.attempt('tread_client_set_input', this.#address, c.putBytes(bytes), bytes.length);
    });
  }

  receive(bytes: Uint8Array): void {
    const c = this.#c;
    c.scoped(() =>
      c.call('tread_client_receive', this.#address, c.putBytes(bytes), bytes.length, now()),
    );
  }

  update(seat: Seat): void {
    let shown = this.#world.tick();
    this.#c.listen(this.#world, (isCorrection) => {
      shown = this.#world.tick();
      if (isCorrection) seat.corrected();
      else seat.advanced();
    });
    this.#c.attempt('tread_client_update', this.#address, now());
    // After a snapshot the hooks are silent until the world has caught up, but it is drawn meanwhile.
    if (this.#world.tick() !== shown) seat.corrected();
    seat.happened(this.#newEvents());
  }

  takeMessages(): Uint8Array<ArrayBuffer>[] {
    const c = this.#c;
    return c.scoped(() => {
      const [message, all] = [c.room('message'), [] as Uint8Array<ArrayBuffer>[]];
      while (c.call('tread_client_next_message', this.#address, message)) {
        const { bytes, length } = c.read('message', message);
        all.push(bytes.subarray(0, length));
      }
      return all;
    });
  }

  takeDesync(): Difference | undefined {
    const c = this.#c;
    return c.scoped(() => {
      const difference = c.room('difference');
      const isNew = c.call('tread_client_next_desync', this.#address, 0, difference);
      return isNew ? c.read('difference', difference) : undefined;
    });
  }

  disconnect(reason: Reason): void {
    this.#c.call('tread_client_disconnect', this.#address, CHOICES.reason.indexOf(reason));
  }

  reconnect(): void {
    this.#c.call('tread_client_reconnect', this.#address);
  }

  #get<Name extends keyof Structs>(get: string, name: Name): Structs[Name] {
    const c = this.#c;
    return c.scoped(() => {
      const address = c.room(name);
      c.call(get, this.#address, address, c.size(name));
      return c.read(name, address);
    });
  }

  /** Effects are brief, so none is taken back when its event is cancelled. */
  #newEvents(): WorldEvent[] {
    const c = this.#c;
    let reports = 0;
    const count = c.word(
      (address) => (reports = c.call('tread_client_events', this.#address, address)),
    );
    return c
      .readArray('client_event', reports, count)
      .flatMap(({ event, first }) => (first ? event : []));
  }
}
