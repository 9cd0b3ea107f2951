import type { WorldEvent } from 'tread';
import type { Overlays } from '../kinds/kind.js';
import type { Session } from '../play/session.js';
import { Resolution } from './resolution.js';
import { Stage } from './stage.js';
import { Sticks } from './sticks.js';

/** Seconds for which the mark of an impact stays. */
const IMPACT_TIME = 0.6;

/** Draws a session: its models, the overlays, and the view of its player's camera. */
export class Picture {
  readonly overlays: Overlays = { contacts: false, forces: false, shapes: false };
  readonly stage: Stage;
  readonly #sticks = new Sticks();
  readonly #resolution = new Resolution();
  #impacts: WorldEvent[] = [];

  constructor(canvas: HTMLCanvasElement, isPlain: boolean) {
    this.stage = new Stage(canvas, isPlain);
    this.stage.scene.add(this.#sticks.mesh);
  }

  /** Call it after each tick. */
  advance({ world, timeline }: Session): void {
    if (!this.overlays.contacts) return;
    const since = timeline.tick - IMPACT_TIME * timeline.tickRate;
    this.#impacts = this.#impacts
      .filter(({ tick }) => tick > since && tick < timeline.tick)
      .concat(world.events().filter(({ type }) => type === 'hit' || type === 'landed'));
  }

  draw(session: Session, share: number, seconds: number, isStill: boolean): void {
    const { cast, player, subject } = session;
    if (!isStill) this.#resolution.note(seconds);
    const { overlays, stage } = this;
    const view = player.leadsCrowd
      ? session.overhead.view(session.world)
      : player.rig.view(subject, stage.camera.aspect, share, seconds);
    stage.aim(view);
    if (!cast.root.parent) stage.scene.add(cast.root);
    cast.draw(share, stage.camera, view.hide_entity ? player.id : undefined, overlays.shapes);
    this.#sticks.clear(view.pose.position);
    if (overlays.contacts || overlays.forces) cast.overlay(this.#sticks, overlays);
    for (const { point, normal } of overlays.contacts ? this.#impacts : []) {
      this.#sticks.addContact(point, normal, '#ff4fd8');
    }
    stage.render(isStill ? 1 : this.#resolution.scale);
  }
}
