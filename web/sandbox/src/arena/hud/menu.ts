// What shows while the mouse is free: the name, the ride, the controls, and the way in.
import { controlRows, helpRow } from '../../ui/help-rows.js';
import { button, make, onChange, setText } from '../../ui/dom.js';
import { reasonFor } from '../../ui/message.js';
import { CONTROLS, MENU, MUTE, RIDES, SCORES, ZOOM } from '../controls.js';
import type { Game } from '../game.js';
import { PLAYER_NAME_SIZE } from '../generated/types.js';
import { LocalMatch, MOST_BOTS } from '../local-match.js';
import { recall, remember } from '../memory.js';

const field = (label: string, input: HTMLElement) =>
  make('label', {}, make('span', {}, label), input);

function createBotsField(match: LocalMatch): HTMLElement {
  const slider = make('input', { type: 'range', min: '0', max: String(MOST_BOTS) });
  const count = make('output', {}, String(match.bots));
  slider.valueAsNumber = match.bots;
  slider.oninput = () => {
    match.bots = slider.valueAsNumber;
    setText(count, slider.value);
  };
  const row = field('Bots', slider);
  row.append(count);
  return row;
}

function helpRows(usesPad: boolean): HTMLElement[] {
  return [
    ...helpRow('Aim', usesPad, ['Mouse', 'Pad R stick']),
    ...controlRows(CONTROLS, usesPad),
    ...helpRow('Next ride', usesPad, ['1 to 4', 'Pad D-pad']),
    ...[ZOOM, SCORES, MUTE, MENU].flatMap(({ label, buttons }) => helpRow(label, usesPad, buttons)),
  ];
}

export function createMenu(game: Game, hud: HTMLElement): () => void {
  const { match, devices } = game;
  const isLocal = match instanceof LocalMatch;
  const name = make('input', {
    type: 'text',
    placeholder: 'Player',
    maxLength: PLAYER_NAME_SIZE - 1,
  });
  name.value = recall('localStorage', 'name') ?? '';
  const rides = RIDES.map(({ title, note }, ride) => {
    const choice = button('', title, () => (game.ride = ride));
    choice.append(make('strong', {}, title), note);
    return choice;
  });
  const [trouble, help] = [make('p', { id: 'trouble', role: 'alert' }), make('dl')];
  const play = make('button', { id: 'play' });
  const menu = make(
    'form',
    { id: 'menu', className: 'glass' },
    make('h1', {}, 'Arena', make('a', { href: './' }, 'To the sandbox')),
    make(
      'div',
      { className: 'fields' },
      field('Name', name),
      isLocal ? createBotsField(match) : '',
    ),
    make('div', { className: 'rides' }, ...rides),
    help,
    trouble,
    play,
  );
  hud.append(menu);

  let complaint = '';
  menu.onsubmit = (event) => {
    event.preventDefault();
    try {
      match.join(name.value.trim() || name.placeholder);
    } catch (failure) {
      complaint = `That name cannot be used: ${reasonFor(failure)}`;
      return;
    }
    complaint = '';
    remember('localStorage', 'name', name.value);
    name.disabled = true;
    game.isAway = false;
    game.sound.start();
    play.blur();
    if (!devices.usesPad) devices.captureMouse();
  };
  document.addEventListener('pointerlockchange', () => (game.isAway ||= !devices.hasMouse));
  devices.onClick = () => game.isAway;
  devices.onPress = (pressed) => {
    if (MUTE.buttons.includes(pressed)) game.sound.isMuted = !game.sound.isMuted;
    if (!MENU.buttons.includes(pressed)) return;
    if (game.isAway) menu.requestSubmit();
    else game.isAway = true;
  };

  const rewriteHelp = onChange(() => {
    help.replaceChildren(...helpRows(devices.usesPad));
  });
  return () => {
    game.isAway ||= match.refusal !== '';
    menu.hidden = !game.isAway;
    if (menu.hidden) return;
    if (devices.hasMouse) document.exitPointerLock();
    rewriteHelp(devices.usesPad);
    for (const [ride, choice] of rides.entries()) choice.ariaPressed = String(ride === game.ride);
    setText(trouble, complaint || match.refusal);
    setText(
      play,
      match.refusal ? 'Try again' : name.disabled ? 'Play on' : isLocal ? 'Play' : 'Join',
    );
  };
}
