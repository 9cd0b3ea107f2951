import { make } from '../../ui/dom.js';
import type { Game } from '../game.js';
import './hud.css';
import { createMenu } from './menu.js';
import { createRadar } from './radar.js';
import { createKillFeed, createScoreboard, createStanding } from './scores.js';
import { createSights } from './sights.js';
import { createTags } from './tags.js';
import { createPrompt, createVitals } from './vitals.js';

/** Each adds itself to `hud`, and gives the function that brings it up to date. */
const PARTS: ((game: Game, hud: HTMLElement) => () => void)[] = [
  createTags,
  createSights,
  createVitals,
  createPrompt,
  createRadar,
  createStanding,
  createKillFeed,
  createScoreboard,
  createMenu,
];

export function createHud(game: Game): () => void {
  const hud = make('div', { id: 'hud' });
  document.body.append(hud);
  const updates = PARTS.map((create) => create(game, hud));
  return () => {
    for (const update of updates) update();
  };
}
