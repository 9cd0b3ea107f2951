// The page as Arena: `?arena` against bots, and `?join` in the match of the server that it came from.
import { reasonFor, showMessage } from '../ui/message.js';
import { Game } from './game.js';
import { createHud } from './hud/hud.js';
import { LocalMatch, MOST_BOTS } from './local-match.js';
import { OnlineMatch } from './online-match.js';
import { Rules } from './rules.js';

declare global {
  /** For the browser's console, and for tests. */
  var arena: Game | undefined;
}

const USUAL_BOTS = 7;

function wholeOption(options: URLSearchParams, name: string, most: number): number | undefined {
  const text = options.get(name);
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new Error(`${name} is "${text}", but must be a whole number from 0 to ${most}`);
}

function createLocalMatch(rules: Rules, options: URLSearchParams): LocalMatch {
  const seed = wholeOption(options, 'seed', Number.MAX_SAFE_INTEGER) ?? Date.now();
  const match = new LocalMatch(rules.createWorld(BigInt(seed)));
  match.bots = wholeOption(options, 'bots', MOST_BOTS) ?? USUAL_BOTS;
  match.clock.isPaused = options.has('paused');
  return match;
}

export async function start(options: URLSearchParams): Promise<void> {
  // A browser does not load the page again for an address that differs only in its token.
  addEventListener('hashchange', () => {
    location.reload();
  });
  const rules = await Rules.load();
  const token = new URLSearchParams(location.hash.slice(1)).get('token') ?? '';
  const match = options.has('join')
    ? await OnlineMatch.open(rules, token)
    : createLocalMatch(rules, options);
  const game = new Game(rules, match, options.has('plain'));
  const updateHud = createHud(game);
  showMessage('');
  globalThis.arena = game;

  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    const seconds = Math.max(now - last, 0) / 1000;
    last = now;
    try {
      game.update(seconds);
      game.draw(seconds);
      updateHud();
      requestAnimationFrame(frame);
    } catch (failure) {
      document.exitPointerLock();
      showMessage(`Arena has stopped: ${reasonFor(failure)}`, Infinity);
    }
  });
}
