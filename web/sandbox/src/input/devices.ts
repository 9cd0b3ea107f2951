import { isOnPad, type Button } from './buttons.js';
import { readGamepads } from './gamepad.js';

/** Counts of a mouse that a stick held right over is worth in a second. */
const STICK_COUNTS = 2200;

function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof HTMLInputElement && target.type === 'text';
}

/** The keyboard, the mouse and gamepads, as one set of buttons and one way to look around. */
export class Devices {
  usesPad = false;
  /** Hears each button as it goes down. */
  onPress: (button: Button) => void = () => undefined;
  readonly #canvas: HTMLCanvasElement;
  readonly #keys = new Set<Button>();
  /** What went down since the last tick, so that a tap between two ticks is not lost. */
  readonly #taps = new Set<Button>();
  #pad = new Map<Button, number>();
  #look = { right: 0, down: 0 };

  /** The page keeps the `wanted` keys from their usual jobs, such as scrolling. */
  constructor(canvas: HTMLCanvasElement, wanted: (key: Button) => boolean) {
    this.#canvas = canvas;
    addEventListener('keydown', (event) => {
      if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!wanted(event.code)) return;
      event.preventDefault();
      this.#keys.add(event.code);
      if (!event.repeat) this.#press(event.code);
    });
    addEventListener('keyup', (event) => {
      if (this.#keys.delete(event.code)) event.preventDefault();
    });
    addEventListener('blur', () => {
      this.#keys.clear();
    });
    // A browser may refuse the lock, and dragging then still looks around.
    canvas.addEventListener('click', () => {
      Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
    });
    canvas.addEventListener('pointermove', (event) => {
      if (!this.hasMouse && event.buttons === 0) return;
      this.#look.right += event.movementX;
      this.#look.down += event.movementY;
    });
  }

  get hasMouse(): boolean {
    return document.pointerLockElement === this.#canvas;
  }

  /** Call it once a frame. */
  poll(seconds: number): void {
    const before = this.#pad;
    this.#pad = readGamepads();
    for (const button of this.#pad.keys()) if (!before.has(button)) this.#press(button);
    const turn = (plus: Button, minus: Button) =>
      (this.held(plus) ** 2 - this.held(minus) ** 2) * STICK_COUNTS * seconds;
    this.#look.right += turn('Pad R →', 'Pad R ←');
    this.#look.down += turn('Pad R ↓', 'Pad R ↑');
  }

  /** From 0 to 1, now. */
  held(button: Button): number {
    return this.#keys.has(button) ? 1 : (this.#pad.get(button) ?? 0);
  }

  /** The same for the coming tick, in which a tapped key counts as held. */
  value(button: Button): number {
    return this.held(button) || Number(this.wasTapped(button) && !isOnPad(button));
  }

  wasTapped(button: Button): boolean {
    return this.#taps.has(button);
  }

  forgetTaps(): void {
    this.#taps.clear();
  }

  /** Counts of the mouse since this was last called. */
  takeLook(): { right: number; down: number } {
    const look = this.#look;
    this.#look = { right: 0, down: 0 };
    return look;
  }

  #press(button: Button): void {
    this.usesPad = isOnPad(button);
    this.#taps.add(button);
    this.onPress(button);
  }
}
