import { PAD_AXES, PAD_BUTTONS, type Button } from './buttons.js';

/** A worn stick rests this far off its centre. */
const DEAD_ZONE = 0.15;
/** And a trigger, less than this far in. */
const SLACK = 0.02;

/** How far each control of any gamepad is pressed, leaving out those at rest. */
export function readGamepads(): Map<Button, number> {
  const values = new Map<Button, number>();
  const note = (name: string, value: number) => value > SLACK && values.set(`Pad ${name}`, value);
  // Browsers offer gamepads only to pages from loopback or HTTPS.
  for (const pad of 'getGamepads' in navigator ? navigator.getGamepads() : []) {
    if (pad?.mapping !== 'standard') continue;
    PAD_BUTTONS.forEach((name, index) => note(name, pad.buttons[index]?.value ?? 0));
    PAD_AXES.forEach(([negative, positive], index) => {
      const position = pad.axes[index] ?? 0;
      note(position < 0 ? negative : positive, (Math.abs(position) - DEAD_ZONE) / (1 - DEAD_ZONE));
    });
  }
  return values;
}
