// The controls of what is being played, for the device that was last used.
import { COMMANDS, TRANSPORT } from '../commands.js';
import { PANNING } from '../crowd/overhead.js';
import { capOf, isOnPad, type Button } from '../input/buttons.js';
import type { Sandbox } from '../sandbox.js';
import { find, make, onChange } from './dom.js';

/** Each list is one thing to press, with its alternatives. */
function row(label: string, usesPad: boolean, ...lists: (readonly Button[])[]): HTMLElement[] {
  const shown = lists.flatMap((list) => list.find((each) => isOnPad(each) === usesPad) ?? []);
  const caps = shown.map((each) => make('kbd', {}, capOf(each)));
  return caps.length > 0 ? [make('dt', {}, ...caps), make('dd', {}, label)] : [];
}

export function createHelp(sandbox: Sandbox): () => void {
  const rebuild = onChange(() => {
    const { usesPad } = sandbox.devices;
    const { playable, leadsCrowd } = sandbox.session.player;
    const { controls = leadsCrowd ? PANNING : [], switches = [] } = playable ?? {};
    const commands = COMMANDS.filter((command) => usesPad || !TRANSPORT.includes(command));
    const rows = [
      ...controls.flatMap(({ label, plus, minus = [], minusFirst }) =>
        row(label, usesPad, ...(minusFirst ? [minus, plus] : [plus, minus])),
      ),
      ...switches.flatMap(({ label, buttons }) => row(label, usesPad, buttons)),
      ...row('Look around', usesPad, [leadsCrowd ? 'Drag' : 'Mouse', 'Pad R stick']),
      ...row('Zoom', usesPad, leadsCrowd ? ['Wheel'] : []),
      ...row('Send them there', usesPad, leadsCrowd ? ['Click'] : []),
      make('hr'),
      ...commands.flatMap(({ label, crowdLabel = label, buttons }) => {
        const shown = leadsCrowd ? crowdLabel : label;
        return shown ? row(shown, usesPad, buttons) : [];
      }),
    ];
    find('help').replaceChildren(make('dl', {}, ...rows));
  });
  return () => {
    rebuild(sandbox.session.player.kind, sandbox.devices.usesPad);
  };
}
