// What can be done whatever is being played. The help on screen is made from the same rows.
import type { Button } from './input/buttons.js';
import { SPEEDS } from './play/clock.js';
import type { Sandbox } from './sandbox.js';

export interface Command {
  label: string;
  /** Its label while the crowd is played, if that differs; false if it then does nothing. */
  crowdLabel?: string | false;
  buttons: readonly Button[];
  /** As the button goes down. */
  run?: (sandbox: Sandbox) => void;
}

function after<T>(list: readonly T[], current: T): T {
  return list[(list.indexOf(current) + 1) % list.length] ?? current;
}

/** Works for as long as it is held. */
export const REWIND: Command = { label: 'Hold to rewind', buttons: ['KeyR', 'Pad X'] };

export const PAUSE = {
  label: 'Pause',
  buttons: ['KeyP', 'Pad Start'],
  run({ clock }) {
    clock.isPaused = !clock.isPaused;
  },
} satisfies Command;

export const STEP_BACK = {
  label: 'One tick back',
  buttons: ['Comma'],
  run(sandbox) {
    sandbox.clock.isPaused = true;
    sandbox.seek(sandbox.session.timeline.tick - 1);
  },
} satisfies Command;

export const STEP = {
  label: 'One tick on',
  buttons: ['Period'],
  run(sandbox) {
    sandbox.clock.isPaused = true;
    sandbox.step();
  },
} satisfies Command;

export const SLOW_MOTION = {
  label: 'Slow motion',
  buttons: ['KeyT', 'Pad D-left'],
  run({ clock }) {
    clock.speed = after<number>(SPEEDS, clock.speed);
  },
} satisfies Command;

/** These have buttons beside the timeline, which name their keys. */
export const TRANSPORT: readonly Command[] = [PAUSE, STEP_BACK, STEP, SLOW_MOTION];

export const COMMANDS: readonly Command[] = [
  {
    label: 'Play the next entity',
    buttons: ['KeyE', 'Pad Y'],
    run({ session }) {
      const ids = session.playables().map(({ id }) => id);
      session.choose(after(ids, session.player.id));
    },
  },
  {
    label: 'Camera',
    crowdLabel: false,
    buttons: ['KeyV', 'Pad R3'],
    run({ session: { player } }) {
      const { settings } = player.rig;
      settings.mode = after(player.playable?.cameraModes ?? [], settings.mode);
    },
  },
  {
    label: 'Back to the start',
    crowdLabel: 'Find them',
    buttons: ['KeyG', 'Pad Back'],
    run({ session }) {
      session.goTo();
    },
  },
  REWIND,
  {
    label: 'Overlays',
    buttons: ['KeyO', 'Pad D-right'],
    run({ picture: { overlays } }) {
      const isOn = !Object.values(overlays).includes(true);
      Object.assign(overlays, { contacts: isOn, forces: isOn, shapes: isOn });
    },
  },
  {
    label: 'Hide the panels',
    buttons: ['KeyH'],
    run() {
      document.body.classList.toggle('bare');
    },
  },
  ...TRANSPORT,
];
