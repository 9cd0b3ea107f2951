import type { Plot, Subject } from '../kinds/kind.js';

/** The most ticks that are kept. */
export const WINDOW = 600;

/** The recent values of the player's plots. */
export class Samples {
  readonly ticks: number[] = [];
  /** For each tick, for each plot, a value for each line. */
  readonly values: number[][][] = [];

  constructor(readonly plots: readonly Plot[]) {}

  /** Drops what was sampled at this tick or later, which a rewind has taken back. */
  add(tick: number, subject: Subject): void {
    while ((this.ticks.at(-1) ?? -1) >= tick) {
      this.ticks.pop();
      this.values.pop();
    }
    this.ticks.push(tick);
    this.values.push(this.plots.map((plot) => plot.sample(subject)));
    while ((this.ticks[0] ?? tick) < tick - WINDOW) {
      this.ticks.shift();
      this.values.shift();
    }
  }
}
