// Sockets on loopback, and runs of `tread` whose traces are read as they are written.
import { execFileSync, spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { folder, PROGRAM } from './native.js';

/** At a free port of 127.0.0.1, until the test ends. */
export async function openSocket(t) {
  const socket = createSocket('udp4');
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  t.after(() => socket.close());
  return socket;
}

/** Gathers a trace's lines into a list by tick, of maps by name. */
export function traceReader() {
  const ticks = [];
  let columns;
  function read(line) {
    const cells = line.split(',');
    if (!columns) columns = cells;
    else if (cells.length === columns.length) {
      const value = (cell) => (Number.isNaN(Number(cell)) ? cell : Number(cell));
      const row = Object.fromEntries(columns.map((name, i) => [name, value(cells[i])]));
      (ticks[row.tick] ??= new Map()).set(row.entity, row);
    }
  }
  return { ticks, read };
}

let runs = 0;

/** It lasts until it is stopped. Resolves once it is listening. */
export async function startRun(t, ...words) {
  const pipe = join(folder, `trace-${runs++}`);
  execFileSync('mkfifo', [pipe]);
  const reader = spawn('cat', [pipe]);
  const program = spawn(PROGRAM, ['run', ...words, '--duration=900', '--trace', pipe, '--json']);
  t.after(() => [program, reader].forEach((child) => child.kill('SIGKILL')));

  const news = new EventEmitter();
  const { ticks, read } = traceReader();
  const said = { stdout: '', stderr: '' };
  for (const name in said) {
    program[name].on('data', (text) => ((said[name] += text), news.emit('more')));
  }
  const lines = createInterface(reader.stdout).on(
    'line',
    (line) => (read(line), news.emit('more')),
  );
  const ended = once(program, 'close');
  const drained = once(lines, 'close');
  let isOver = false;
  ended.then(() => ((isOver = true), news.emit('more')));

  async function until(holds) {
    while (!holds()) {
      if (isOver) throw new Error(`tread ended first: ${said.stderr}`);
      await once(news, 'more');
    }
  }
  await until(() => /listening on \S+\n/.test(said.stderr));
  return {
    port: Number(/listening on \S+:(\d+)/.exec(said.stderr)[1]),
    ticks,
    /** Waits until this holds of the last whole tick's rows and its number, and returns those. */
    async untilTick(holds) {
      await until(() => ticks.length > 1 && holds(ticks.at(-2), ticks.length - 2));
      return { rows: ticks.at(-2), tick: ticks.length - 2 };
    },
    /** Returns its result, if the signal lets it print one. */
    async stop(signal = 'SIGINT') {
      program.kill(signal);
      await Promise.all([ended, drained]);
      return said.stdout && JSON.parse(said.stdout);
    },
  };
}
