// The last seconds of the player's readings.
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Plot } from '../kinds/kind.js';
import { WINDOW } from '../play/samples.js';
import type { Sandbox } from '../sandbox.js';
import { find, make, onChange } from './dom.js';

const SIZE = { width: 244, height: 52 };
/** ms between redraws while it plays. */
const PERIOD = 50;
/** Wheels are in pairs from the front, so each axle has a hue and its left wheel the lighter shade. */
const COLOURS = [
  '#ffb37a',
  '#ff7a2f',
  '#9fd4ff',
  '#3d9bff',
  '#a5f0c5',
  '#2fc97e',
  '#e0c2ff',
  '#a56bff',
];

function createChart(plot: Plot, lines: number, holder: HTMLElement): uPlot {
  const series = Array.from({ length: lines }, (_, line) => ({
    stroke: COLOURS[line % COLOURS.length],
    width: 1.25,
    points: { show: false },
  }));
  const [low, high] = plot.range;
  const options: uPlot.Options = {
    ...SIZE,
    padding: [6, 0, 6, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: (_, __, max) => [max - WINDOW, max] },
      y: { range: (_, min, max) => [Math.min(min, low), Math.max(max, high)] },
    },
    axes: [
      { show: false },
      {
        size: 32,
        gap: 4,
        space: 16,
        font: '10px system-ui',
        stroke: '#aab4c3',
        ticks: { show: false },
        grid: { stroke: '#ffffff1c', width: 1 },
      },
    ],
    series: [{}, ...series],
  };
  const figure = make(
    'figure',
    {},
    make('figcaption', {}, plot.title, make('small', {}, plot.unit)),
  );
  holder.append(figure);
  return new uPlot(options, [], figure);
}

export function createPlots(sandbox: Sandbox): () => void {
  const holder = find('plots');
  let charts: uPlot[] = [];
  let drawnAt = 0;
  const linesOf = (plot: number) => sandbox.session.samples.values.at(-1)?.[plot] ?? [];

  const rebuild = onChange(() => {
    for (const chart of charts) chart.destroy();
    holder.replaceChildren();
    const { plots } = sandbox.session.samples;
    charts = plots.map((plot, index) => createChart(plot, linesOf(index).length, holder));
    holder.hidden = plots.length === 0;
  });

  return () => {
    const { samples } = sandbox.session;
    rebuild(samples, samples.values.at(-1)?.flat().length);
    if (!sandbox.clock.isPaused && performance.now() < drawnAt + PERIOD) return;
    drawnAt = performance.now();
    for (const [plot, chart] of charts.entries()) {
      const lines = linesOf(plot).map((_, line) =>
        samples.values.map((tick) => tick[plot]?.[line]),
      );
      chart.setData([[...samples.ticks], ...lines]);
    }
  };
}
