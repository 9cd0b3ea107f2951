import { isOnPad, MOUSE_BUTTONS, type Button } from './buttons.js';
import { readGamepads } from './gamepad.js';

/** Counts of a mouse that a stick held right over is worth in a second. */
const STICK_COUNTS = 2200;
/** A press that moves further than this (pixels) is a drag. */
const CLICK_SLACK = 5;
/** Pixels of the wheel for a line or a page of it. */
const WHEEL_NOTCH = 40;

function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof HTMLInputElement && target.type === 'text';
}

/** The keyboard, the mouse and gamepads, as one set of buttons and one way to look around. */
export class Devices {
  usesPad = false;
  /** Hears each button as it goes down. */
  onPress: (button: Button) => void = () => undefined;
  /** Hears each click, with x and y from -1 to 1. Unless it returns true, the mouse is captured. */
  onClick: (x: number, y: number, wasDrag: boolean) => boolean = () => false;
  readonly #canvas: HTMLCanvasElement;
  readonly #keys = new Set<Button>();
  /** What went down since the last tick, so that a tap between two ticks is not lost. */
  readonly #taps = new Set<Button>();
  #pad = new Map<Button, number>();
  #look = { right: 0, down: 0 };
  #wheel = 0;
  #dragged = 0;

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
    canvas.addEventListener('pointerdown', () => (this.#dragged = 0));
    canvas.addEventListener(
      'wheel',
      ({ deltaY, deltaMode }) => (this.#wheel += deltaY * (deltaMode === 0 ? 1 : WHEEL_NOTCH)),
      { passive: true },
    );
    canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
      if (this.onClick(2 * x - 1, 1 - 2 * y, this.#dragged > CLICK_SLACK)) return;
      this.captureMouse();
    });
    // Unlike pointer events, these tell of a second button while the first is held.
    canvas.addEventListener('mousedown', ({ button }) => {
      const name = MOUSE_BUTTONS[button];
      if (!name || !this.hasMouse || !wanted(name)) return;
      this.#keys.add(name);
      this.#press(name);
    });
    addEventListener('mouseup', ({ button }) => this.#keys.delete(MOUSE_BUTTONS[button] ?? ''));
    canvas.addEventListener('pointermove', (event) => {
      if (!this.hasMouse && event.buttons === 0) return;
      this.#dragged += Math.hypot(event.movementX, event.movementY);
      this.#look.right += event.movementX;
      this.#look.down += event.movementY;
    });
  }

  get hasMouse(): boolean {
    return document.pointerLockElement === this.#canvas;
  }

  /** A browser may refuse, and dragging then still looks around. */
  captureMouse(): void {
    if (!this.hasMouse) Promise.resolve(this.#canvas.requestPointerLock()).catch(() => undefined);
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

  /** Pixels of the wheel since this was last called. */
  takeWheel(): number {
    const wheel = this.#wheel;
    this.#wheel = 0;
    return wheel;
  }

  #press(button: Button): void {
    this.usesPad = isOnPad(button);
    this.#taps.add(button);
    this.onPress(button);
  }
}
