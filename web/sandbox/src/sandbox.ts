import type { Tread } from 'tread';
import { COMMANDS, REWIND } from './commands.js';
import { sendTo } from './crowd/orders.js';
import { PANNING, pointAt } from './crowd/overhead.js';
import { Picture } from './draw/picture.js';
import type { Button } from './input/buttons.js';
import { Devices } from './input/devices.js';
import { Clock, LONGEST_FRAME } from './play/clock.js';
import { Session } from './play/session.js';
import type { Scene } from './scenes/scene.js';
import { find } from './ui/dom.js';
import { reasonFor, showMessage } from './ui/message.js';

/** How many times faster than life the rewind button goes back. */
const REWIND_SPEED = 2;
/** Pixels of the wheel that double the overhead camera's distance. */
const WHEEL_DOUBLING = 400;

/** The page's state, and the order of a frame. */
export class Sandbox {
  session: Session;
  readonly clock = new Clock();
  readonly devices: Devices;
  readonly picture: Picture;
  /** Time stands still while the timeline is held. */
  isScrubbing = false;
  #wasRewinding = false;
  #needsDrawing = true;
  #openings = 0;

  constructor(
    readonly tread: Tread,
    scene: Scene,
    isPlain: boolean,
  ) {
    const canvas = find('view') as HTMLCanvasElement;
    this.session = new Session(tread, scene);
    this.picture = new Picture(canvas, isPlain);
    this.devices = new Devices(canvas, (key) => this.#uses(key));
    this.devices.onPress = (button) => {
      COMMANDS.find(({ buttons }) => buttons.includes(button))?.run?.(this);
      this.redraw();
    };
    this.devices.onClick = (x, y, wasDrag) => {
      const { leadsCrowd } = this.session.player;
      if (leadsCrowd && !wasDrag) this.#sendCrowd(x, y);
      return leadsCrowd;
    };
    addEventListener('resize', () => {
      this.picture.stage.resize();
    });
    for (const type of ['resize', 'input', 'change', 'click', 'pointerup', 'pointerlockchange']) {
      addEventListener(type, this.redraw.bind(this), { capture: true });
    }
  }

  /** Whether the user is moving through time by hand. */
  get isTravelling(): boolean {
    return this.isScrubbing || this.#wasRewinding;
  }

  /** A paused page is drawn only when something has changed. */
  redraw(): void {
    this.#needsDrawing = true;
  }

  /** The open scene stays unless the new one is whole. */
  async open(name: string, read: () => Promise<Scene>): Promise<void> {
    const opening = ++this.#openings;
    showMessage(`Opening ${name}…`, Infinity);
    try {
      const scene = await read();
      if (opening !== this.#openings) return;
      const session = new Session(this.tread, scene);
      this.session.destroy();
      this.session = session;
      showMessage(scene.notice ?? '');
    } catch (failure) {
      showMessage(`${name} cannot be opened: ${reasonFor(failure)}`);
    }
    this.redraw();
  }

  step(ticks = 1): void {
    for (let done = 0; done < ticks; done++) {
      this.session.tick(this.devices);
      this.picture.advance(this.session);
    }
    this.redraw();
  }

  seek(tick: number): void {
    this.session.seek(tick);
    this.redraw();
  }

  /** Returns whether it drew anything. */
  frame(seconds: number): boolean {
    this.devices.poll(seconds);
    this.#lookAround();
    this.#moveOverhead(seconds);
    this.#rewind(seconds);
    if (!this.isTravelling && !this.clock.isPaused) this.#play(seconds);
    if (!this.#needsDrawing) return false;
    this.#needsDrawing = false;
    const share = this.isTravelling ? 1 : this.clock.share;
    this.picture.draw(this.session, share, seconds, this.clock.isPaused);
    return true;
  }

  #uses(key: Button): boolean {
    return (
      COMMANDS.some(({ buttons }) => buttons.includes(key)) ||
      this.session.player.buttons.includes(key)
    );
  }

  #lookAround(): void {
    const { right, down } = this.devices.takeLook();
    if (right === 0 && down === 0) return;
    this.session.look(right, down);
    this.redraw();
  }

  /** It is no part of the simulation, so it moves while that is paused. */
  #moveOverhead(seconds: number): void {
    const { devices, session } = this;
    const wheel = devices.takeWheel();
    if (!session.player.leadsCrowd) return;
    if (devices.hasMouse) document.exitPointerLock();
    const held = (buttons: readonly Button[] = []) =>
      Math.max(0, ...buttons.map((each) => devices.held(each)));
    const [forward = 0, right = 0] = PANNING.map(({ plus, minus }) => held(plus) - held(minus));
    if (wheel === 0 && forward === 0 && right === 0) return;
    const share = Math.min(seconds, LONGEST_FRAME);
    session.overhead.zoom(2 ** (wheel / WHEEL_DOUBLING));
    session.overhead.pan(session.world, forward * share, right * share);
    this.redraw();
  }

  #sendCrowd(x: number, y: number): void {
    const { session } = this;
    const hit = pointAt(session.world, this.picture.stage.camera, x, y);
    if (!hit) return;
    const { name, walk_speed } = session.world.materialGet(hit.material);
    showMessage(walk_speed === 0 ? `Nobody can walk on ${name}.` : '');
    if (walk_speed === 0) return;
    session.edit((world) => {
      sendTo(world, hit.point, session.crowdSpeed);
    });
  }

  /** Letting go of the button plays on from there. */
  #rewind(seconds: number): void {
    const isRewinding = REWIND.buttons.some((button) => this.devices.held(button) > 0);
    const { tick, tickRate } = this.session.timeline;
    if (isRewinding) this.seek(tick - this.clock.ticksDue(seconds, REWIND_SPEED * tickRate));
    else if (this.#wasRewinding && this.session.player.isInControl) this.session.takeControl();
    if (isRewinding !== this.#wasRewinding) this.redraw();
    this.#wasRewinding = isRewinding;
  }

  /** It pauses at the end of a replay, instead of running on into what was never recorded. */
  #play(seconds: number): void {
    const { timeline } = this.session;
    for (let due = this.clock.ticksDue(seconds, timeline.tickRate); due > 0; due--) {
      this.step();
      this.clock.isPaused = timeline.isReviewing && timeline.tick === timeline.last;
      if (this.clock.isPaused) break;
    }
    this.redraw();
  }
}
