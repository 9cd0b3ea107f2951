import type { World, WorldEvent } from 'tread';

/** The one who sits at the page: a match asks it for inputs, and tells it what to draw. */
export interface Seat {
  input(player: number): Uint8Array;
  /** After each new tick. */
  advanced(): void;
  /** When the present has changed with no new tick. */
  corrected(): void;
  /** Hears of each event once. */
  happened(events: readonly WorldEvent[]): void;
}

/** What runs an Arena world: the page alone, or a server. */
export interface Match {
  readonly world: World;
  /** The seat's place in the roster, once it has one. */
  readonly player: number | undefined;
  /** How far into the last tick to draw. */
  readonly share: number;
  /** A few words on where it runs, and how well. */
  readonly status: string;
  /** Why it cannot be played until `join` is called again; or nothing. */
  readonly refusal: string;
  /** What the player is waiting for; or nothing. */
  readonly delay: string;
  join(name: string): void;
  /** Call it for each frame. `isAway` while the menu is open. */
  update(seat: Seat, seconds: number, isAway: boolean): void;
}
