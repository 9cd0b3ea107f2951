import { load } from 'tread';
import { Sandbox } from './sandbox.js';
import { firstScene } from './scenes/sources.js';
import { find } from './ui/dom.js';
import { reasonFor, showMessage } from './ui/message.js';
import { createPanels } from './ui/panels.js';

declare global {
  /** For the browser's console, and for tests. */
  var sandbox: Sandbox | undefined;
}

async function start(options: URLSearchParams): Promise<void> {
  const loading = load();
  const [tread, scene] = await Promise.all([loading, firstScene(loading, options.get('scene'))]);
  const sandbox = new Sandbox(tread, scene, options.has('plain'));
  const updatePanels = createPanels(sandbox);
  sandbox.clock.isPaused = options.has('paused');
  showMessage('');
  globalThis.sandbox = sandbox;

  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    try {
      if (sandbox.frame(Math.max(now - last, 0) / 1000)) updatePanels();
    } catch (failure) {
      sandbox.clock.isPaused = true;
      showMessage(`The sandbox has paused: ${reasonFor(failure)}`);
    }
    last = now;
  });
}

async function startArena(options: URLSearchParams): Promise<void> {
  find('panels').hidden = true;
  await (await import('./arena/start.js')).start(options);
}

const address = new URLSearchParams(location.search);
const isArena = address.has('arena') || address.has('join');
(isArena ? startArena : start)(address).catch((failure: unknown) => {
  showMessage(`${isArena ? 'Arena' : 'The sandbox'} cannot start: ${reasonFor(failure)}`, Infinity);
});
