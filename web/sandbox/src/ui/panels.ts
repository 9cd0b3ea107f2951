import type { Sandbox } from '../sandbox.js';
import { createBanner } from './banner.js';
import { createCrowdPanel } from './crowd.js';
import { createFileButtons } from './files.js';
import { createGauge } from './gauge.js';
import { createHelp } from './help.js';
import { createInspector } from './inspector.js';
import { createMenus } from './menus.js';
import { createPlots } from './plots.js';
import { createTransport } from './transport.js';

/** Each adds itself to the page, and gives the function that brings it up to date. */
const PANELS: ((sandbox: Sandbox) => () => void)[] = [
  createMenus,
  createCrowdPanel,
  createPlots,
  createHelp,
  createBanner,
  createGauge,
  createInspector,
  createTransport,
];

export function createPanels(sandbox: Sandbox): () => void {
  const updates = PANELS.map((create) => create(sandbox));
  createFileButtons(sandbox);
  return () => {
    for (const update of updates) update();
  };
}
