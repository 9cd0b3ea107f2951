// Pause, single steps, slow motion and the timeline.
import { PAUSE, SLOW_MOTION, STEP, STEP_BACK } from '../commands.js';
import { capOf } from '../input/buttons.js';
import type { Sandbox } from '../sandbox.js';
import { button, find, make, setText } from './dom.js';

/** ms between hashes while it plays: faster could not be read. */
const HASH_PERIOD = 250;

function clockText(ticks: number, tickRate: number): string {
  const tenths = Math.floor((10 * ticks) / tickRate);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

export function createTransport(sandbox: Sandbox): () => void {
  const commandButton = (text: string, command: typeof PAUSE) =>
    button(text, `${command.label} (${capOf(command.buttons[0] ?? '')})`, () => {
      command.run(sandbox);
    });
  const pause = commandButton('', PAUSE);
  const speed = commandButton('', SLOW_MOTION);
  const slider = make('input', { type: 'range', ariaLabel: 'Timeline' });
  const time = make('output', { id: 'time' });
  const hash = make('output', { id: 'hash', title: 'The hash of the whole state' });
  slider.onpointerdown = () => (sandbox.isScrubbing = true);
  slider.onpointerup = slider.onpointercancel = () => (sandbox.isScrubbing = false);
  slider.oninput = () => {
    sandbox.seek(slider.valueAsNumber);
  };
  const steps = [commandButton('‹', STEP_BACK), commandButton('›', STEP)];
  find('transport').append(pause, ...steps, speed, slider, time, hash);

  let hashedAt = 0;
  return () => {
    const { clock, session } = sandbox;
    const { first, last, tick, tickRate } = session.timeline;
    Object.assign(slider, { min: first, max: last, value: tick });
    slider.style.setProperty('--share', String(last > first ? (tick - first) / (last - first) : 0));
    setText(pause, clock.isPaused ? 'Play' : 'Pause');
    setText(speed, `${clock.speed}×`);
    setText(time, `${clockText(tick, tickRate)} · tick ${tick}`);
    if (clock.isPaused || performance.now() > hashedAt + HASH_PERIOD) {
      setText(hash, session.world.hash().toString(16).padStart(16, '0'));
      hashedAt = performance.now();
    }
  };
}
