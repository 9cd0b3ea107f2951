import type { Id, Pose, Tread, World } from 'tread';
import { Overhead } from '../crowd/overhead.js';
import { Cast } from '../draw/cast.js';
import type { Devices } from '../input/devices.js';
import { KINDS } from '../kinds/index.js';
import type { Subject } from '../kinds/kind.js';
import type { Scene } from '../scenes/scene.js';
import { Player } from './player.js';
import { Samples } from './samples.js';
import { Timeline } from './timeline.js';

/** One open scene: its timeline, what is drawn of it, and who is played. */
export class Session {
  readonly title: string;
  readonly timeline: Timeline;
  readonly cast: Cast;
  /** The camera while the player leads the crowd. */
  readonly overhead = new Overhead();
  /** m/s at which the crowd is sent. */
  crowdSpeed: number;
  player: Player;
  samples = new Samples([]);
  /** Counts the times that tunings and settings may have changed without the user's asking. */
  revision = 0;
  readonly #homes = new Map<Id, Pose>();

  constructor(
    readonly tread: Tread,
    scene: Scene,
  ) {
    this.title = scene.title;
    this.crowdSpeed = tread.journeyInit().speed;
    this.timeline = new Timeline(tread, scene.bytes);
    this.cast = new Cast(tread, scene.scenery);
    this.cast.advance(this.world);
    for (const { id, state } of this.cast.subjects()) {
      this.#homes.set(id, { position: state.position, rotation: state.rotation });
    }
    this.player = this.#follow(this.#firstChoice());
  }

  get world(): World {
    return this.timeline.world;
  }

  get subject(): Subject {
    return this.cast.subject(this.player.id);
  }

  /** The entities that take controls. One that is switched off, as in a seat, takes none. */
  playables(): Subject[] {
    return this.cast
      .subjects()
      .filter(
        ({ state }) => state.kind === 'human' || (state.enabled && KINDS[state.kind]?.playable),
      );
  }

  choose(id: Id): void {
    if (id === this.player.id) return;
    if (!this.timeline.isReviewing) this.player.letGo(this.world);
    this.player = this.#follow(id);
  }

  tick(devices: Devices): void {
    if (this.player.isTouched(devices)) this.takeControl();
    if (this.player.isInControl && !this.timeline.isReviewing) {
      this.player.steer(this.subject, devices);
    }
    devices.forgetTaps();
    const wasReviewing = this.timeline.isReviewing;
    this.timeline.step();
    if (wasReviewing !== this.timeline.isReviewing) this.revision++;
    this.#show();
    if (this.cast.isArmed) this.cast.effects.show(this.world, this.world.events());
    this.samples.add(this.timeline.tick, this.subject);
  }

  /** Looking is a control too where the body turns with the camera. */
  look(right: number, down: number): void {
    const { player } = this;
    (player.leadsCrowd ? this.overhead : player.rig).look(right, down);
    player.isInControl ||= !this.timeline.isReviewing && player.playable?.facesCamera === true;
  }

  seek(tick: number): void {
    const before = this.timeline.tick;
    this.timeline.seek(tick);
    if (this.timeline.tick === before) return;
    this.revision++;
    this.cast.refresh(this.world);
    this.#show();
    this.samples.add(this.timeline.tick, this.subject);
  }

  takeControl(): void {
    this.player.isInControl = true;
    if (!this.timeline.isReviewing) return;
    this.cast.refresh(this.timeline.takeOver());
    this.revision++;
  }

  /** Changes the world at the moment on show, which becomes the present. */
  edit(change: (world: World) => void): void {
    const world = this.timeline.takeOver();
    this.cast.refresh(world);
    change(world);
    this.cast.refresh(world);
  }

  /** Sends the player to a place, or back to the last one. */
  goTo(place = this.player.home): void {
    this.#frameCrowd();
    if (!this.player.playable) return;
    this.player.home = place;
    this.edit((world) => {
      this.player.goHome(world);
    });
    this.#show();
  }

  destroy(): void {
    this.cast.destroy();
    this.timeline.destroy();
  }

  #show(): void {
    this.cast.advance(this.world);
    // A match's recording starts before anyone is in it, with only the level to look at.
    const isWaiting =
      this.cast.isArmed &&
      !this.player.playable &&
      this.playables().length > 0 &&
      !this.player.leadsCrowd;
    if (isWaiting || !this.world.entityExists(this.player.id))
      this.player = this.#follow(this.#firstChoice());
    this.player.rig.advance(this.subject, this.timeline.isReviewing);
  }

  #frameCrowd(): void {
    const { crowd } = this.cast.throng;
    if (crowd) this.overhead.frame(crowd.states.position);
  }

  #firstChoice(): Id {
    const subjects = this.cast.subjects();
    const first = this.playables()[0] ?? subjects.at(-1);
    if (!first) throw new Error('there is nothing in it');
    return first.id;
  }

  #follow(id: Id): Player {
    const subject = this.cast.subject(id);
    const { kind, position, rotation } = subject.state;
    const playable = KINDS[kind]?.playable;
    const home = this.#homes.get(id) ?? { position, rotation };
    const player = new Player(this.tread, id, kind, playable, home);
    player.rig.advance(subject, false);
    this.#frameCrowd();
    this.samples = new Samples(playable?.plots ?? []);
    this.samples.add(this.timeline.tick, subject);
    return player;
  }
}
