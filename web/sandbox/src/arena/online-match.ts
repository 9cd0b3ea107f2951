// A match of `tread serve`: the session's client, over a WebSocket.
import type { World } from 'tread';
import { showMessage } from '../ui/message.js';
import { Client } from './client.js';
import { CHOICES, NO_PLAYER, type ClientInfo, type Reason } from './generated/types.js';
import type { Match, Seat } from './match.js';
import { recall, remember } from './memory.js';
import type { Rules } from './rules.js';

/** ms between tries to come back, and for how long: the server keeps a place for a minute. */
const [RETRY_PERIOD, RETRY_TIME] = [1000, 60_000];
const PASSING: readonly Reason[] = ['lost', 'silent', 'too_slow'];
const NEWS_OF_SILENCE = 1500;

const WRONG_TOKEN =
  'The join token is wrong or missing. Open the whole address that tread serve printed.';
const REFUSALS: Partial<Record<Reason, string>> = {
  wrong_token: WRONG_TOKEN,
  full: 'The match is full. Try again when someone has left.',
  shut_down: 'The server has ended the match.',
  replaced: 'You have joined from another tab.',
  wrong_level: 'The server has another level now. Reload the page.',
};

async function fetchStart(token: string): Promise<Uint8Array> {
  const response = await fetch(`match.tread?token=${encodeURIComponent(token)}`);
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  if (response.status === 403) throw new Error(WRONG_TOKEN);
  throw new Error(`this address hosts no match (HTTP status ${response.status}). Run: tread serve`);
}

/** Kept for the tab, so that a reload takes the same place. */
function recallSecret(): Uint8Array<ArrayBuffer> | undefined {
  const bytes = recall('sessionStorage', 'secret')?.split(',');
  return bytes && Uint8Array.from(bytes, Number);
}

export class OnlineMatch implements Match {
  client: Client | undefined;
  refusal = '';
  readonly #rules: Rules;
  readonly #token: string;
  #info: ClientInfo | undefined;
  #socket: WebSocket | undefined;
  /** ms, by the page's clock. */
  #calledAt = 0;
  #heardAt = 0;
  #lostAt: number | undefined;

  private constructor(
    rules: Rules,
    readonly world: World,
    token: string,
  ) {
    this.#rules = rules;
    this.#token = token;
  }

  static async open(rules: Rules, token: string): Promise<OnlineMatch> {
    return new OnlineMatch(rules, rules.openWorld(await fetchStart(token)), token);
  }

  get player(): number | undefined {
    return this.#info?.player === NO_PLAYER ? undefined : this.#info?.player;
  }

  get share(): number {
    return this.#info?.share ?? 1;
  }

  get status(): string {
    if (!this.client || this.refusal) return 'Not connected';
    if (this.#lostAt !== undefined) return 'Reconnecting';
    if (this.#info?.state !== 'playing') return 'Connecting';
    return `Online · ping ${Math.round(1000 * this.client.stats.round_trip)} ms`;
  }

  get delay(): string {
    if (!this.client || this.refusal) return '';
    if (this.#lostAt !== undefined) return 'The connection to the server was lost. Reconnecting…';
    if (this.#info?.state !== 'playing') return 'Joining the match…';
    return performance.now() - this.#heardAt > NEWS_OF_SILENCE ? 'Waiting for the server…' : '';
  }

  join(name: string): void {
    if (this.client && !this.refusal) return;
    const def = { name, token: this.#token, secret: recallSecret() };
    this.client ??= new Client(this.#rules.c, this.world, def);
    this.refusal = '';
    this.#lostAt = undefined;
    this.#call(this.client);
  }

  update(seat: Seat): void {
    const { client, player } = this;
    if (!client) return;
    if (player !== undefined) client.setInput(seat.input(player));
    client.update(seat);
    for (const message of client.takeMessages()) {
      // The session repeats whatever is lost, as its first words are while the socket opens.
      if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
    }
    const desync = client.takeDesync();
    if (desync)
      showMessage(
        `This page differed from the server (${desync.field || 'the field is not known'}), and has taken the server's state.`,
      );
    const info = client.info;
    if (info.state === 'playing' && this.#info?.state !== 'playing') {
      this.#lostAt = undefined;
      remember('sessionStorage', 'secret', info.secret.join());
    }
    this.#info = info;
    if (info.state === 'closed' && !this.refusal) this.#recover(client, info);
  }

  #recover(client: Client, { reason, message }: ClientInfo): void {
    const now = performance.now();
    this.#hangUp();
    if (!PASSING.includes(reason)) {
      this.refusal = REFUSALS[reason] ?? `${message.replace(/^t/, 'T')}.`;
    } else if (now - (this.#lostAt ??= now) > RETRY_TIME) {
      this.refusal = 'The server has not answered for a minute.';
    } else if (now - this.#calledAt > RETRY_PERIOD) {
      this.#call(client);
    }
  }

  #call(client: Client): void {
    const address = new URL('match', location.href);
    address.protocol = address.protocol.replace('http', 'ws');
    const socket = (this.#socket = new WebSocket(address));
    this.#calledAt = performance.now();
    client.reconnect();
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => {
      this.#heardAt = performance.now();
      if (data instanceof ArrayBuffer) client.receive(new Uint8Array(data));
    };
    socket.onclose = ({ reason }) => {
      client.disconnect(CHOICES.reason.find((each) => each === reason) ?? 'lost');
    };
  }

  #hangUp(): void {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
