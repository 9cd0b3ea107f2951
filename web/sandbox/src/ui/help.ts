// The controls of what is being played, for the device that was last used.
import { COMMANDS, TRANSPORT } from '../commands.js';
import { PANNING } from '../crowd/overhead.js';
import type { Sandbox } from '../sandbox.js';
import { find, make, onChange } from './dom.js';
import { controlRows, helpRow } from './help-rows.js';

export function createHelp(sandbox: Sandbox): () => void {
  const rebuild = onChange(() => {
    const { usesPad } = sandbox.devices;
    const { playable, leadsCrowd } = sandbox.session.player;
    const { controls = leadsCrowd ? PANNING : [], switches = [] } = playable ?? {};
    const commands = COMMANDS.filter((command) => usesPad || !TRANSPORT.includes(command));
    const rows = [
      ...controlRows(controls, usesPad),
      ...switches.flatMap(({ label, buttons }) => helpRow(label, usesPad, buttons)),
      ...helpRow('Look around', usesPad, [leadsCrowd ? 'Drag' : 'Mouse', 'Pad R stick']),
      ...helpRow('Zoom', usesPad, leadsCrowd ? ['Wheel'] : []),
      ...helpRow('Send them there', usesPad, leadsCrowd ? ['Click'] : []),
      make('hr'),
      ...commands.flatMap(({ label, crowdLabel = label, buttons }) => {
        const shown = leadsCrowd ? crowdLabel : label;
        return shown ? helpRow(shown, usesPad, buttons) : [];
      }),
    ];
    find('help').replaceChildren(make('dl', {}, ...rows));
  });
  return () => {
    rebuild(sandbox.session.player.kind, sandbox.devices.usesPad);
  };
}
