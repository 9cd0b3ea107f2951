// Tracers, impacts, blasts and smoke, from a world's events. They keep the world's time, so they
// pause and slow down with it.
import { Color, Group, Vector3 } from 'three';
import type { Position, World, WorldEvent } from 'tread';
import { Sticks } from '../draw/sticks.js';
import { Puffs, type Burst } from './puffs.js';

const fade = (from: string, to: string) => [new Color(from), new Color(to)] as const;
const [FLAME, SOOT] = [fade('#ffe45c', '#e02a00'), fade('#1d1a19', '#6f6c6a')];
const GLARE = fade('#ffffff', '#ffc531');

const FLASH: Burst = { count: 2, radius: 0.3, life: 0.07, speed: 2, lift: 0, colours: FLAME };
const SPARKS: Burst = { count: 6, radius: 0.11, life: 0.4, speed: 9, lift: -12, colours: FLAME };
const FIRE: Burst = { count: 1, radius: 0.85, life: 0.7, speed: 1.3, lift: 7, colours: FLAME };
const SMOKE: Burst = { count: 1, radius: 1.3, life: 3, speed: 1, lift: 2, colours: SOOT };
const DUST: Burst = {
  ...SMOKE,
  count: 3,
  radius: 0.45,
  life: 0.5,
  colours: fade('#e6dcc8', '#a89c88'),
};

/** A shot lands at once. Its tracer takes this long (s), so that the eye can follow it. */
const TRACER_TIME = 0.14;
/** Ticks between the puffs of a wreck. */
const SMOKE_PERIOD = 5;

interface Tracer {
  shot: WorldEvent;
  birth: number;
  /** m */
  width: number;
}

export class Effects {
  readonly root = new Group();
  readonly #puffs = new Puffs();
  readonly #sticks = new Sticks(false);
  #tracers: Tracer[] = [];
  /** s: the length of the last tick, and its start. */
  #tickTime = 0;
  #time = 0;

  constructor() {
    this.root.add(this.#puffs.mesh, this.#sticks.mesh);
  }

  /** Call it after each tick, with the middles of what burns. */
  advance(world: World, wrecks: readonly Position[]): void {
    this.#tickTime = 1 / world.getSettings().tick_rate;
    const time = (this.#time = (world.tick() - 1) * this.#tickTime);
    this.#puffs.keep(time);
    this.#tracers = this.#tracers.filter(
      ({ birth }) => birth <= time && time < birth + TRACER_TIME,
    );
    for (const wreck of world.tick() % SMOKE_PERIOD === 0 ? wrecks : []) {
      this.#puffs.add(SMOKE, time, wreck, { x: 0.6, y: 2, z: 0 });
      this.#puffs.add(FIRE, time, wreck, { x: 0, y: 3.5, z: 0 });
    }
  }

  /** They start now, even those that a rollback has found in the past. */
  show(world: World, events: readonly WorldEvent[]): void {
    for (const event of events) {
      if (event.type === 'fired') this.#fire(world, event);
      else if (event.type === 'blast') this.#blast(event.point, event.distance);
      else if (event.type === 'damaged' && event.source === 'shot') {
        this.#puffs.add(SPARKS, this.#time, event.point);
      } else if (event.type === 'destroyed') this.#blast(event.point, 1.5);
    }
  }

  draw(share: number, eye: Position): void {
    const time = this.#time + share * this.#tickTime;
    this.#puffs.draw(time, eye);
    this.#sticks.clear(eye);
    for (const { shot, birth, width } of this.#tracers) {
      const gone = Math.min((time - birth) / TRACER_TIME, 1);
      const [tail, head] = [gone ** 2, Math.min(0.3 + 2 * gone, 1)];
      const from = new Vector3()
        .copy(shot.point)
        .addScaledVector(shot.normal, tail * shot.distance);
      this.#sticks.add(from, shot.normal, (head - tail) * shot.distance, '#ffd84a', width);
    }
  }

  #fire(world: World, shot: WorldEvent): void {
    const isHeavy =
      world.entitiesList('weapon').includes(shot.weapon) &&
      world.weaponGetDef(shot.weapon).blast_radius > 0;
    this.#tracers.push({ shot, birth: this.#time, width: isHeavy ? 0.2 : 0.06 });
    this.#puffs.add(
      isHeavy ? { ...FLASH, count: 5, radius: 0.7, life: 0.15 } : FLASH,
      this.#time,
      shot.point,
    );
    if (shot.other === 0) return;
    const end = new Vector3().copy(shot.point).addScaledVector(shot.normal, shot.distance);
    this.#puffs.add(DUST, this.#time, end);
  }

  #blast(point: Position, reach: number): void {
    const [time, radius] = [this.#time, 0.36 * reach];
    this.#puffs.add(
      { ...SMOKE, count: 8, radius: 0.8 * radius, life: 1.8, speed: 0.5 * reach, lift: 5 },
      time,
      point,
    );
    this.#puffs.add({ ...FIRE, count: 16, radius, speed: 1.9 * reach }, time, point);
    this.#puffs.add(
      { ...FLASH, count: 7, radius: 0.7 * radius, life: 0.5, speed: 1.6 * reach, colours: GLARE },
      time,
      point,
    );
    this.#puffs.add({ ...SPARKS, count: 20, life: 1.2, speed: 3 * reach }, time, point);
  }
}
