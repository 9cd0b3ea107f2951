// Opening files, by button or by dropping them on the page, and saving them.
import type { Sandbox } from '../sandbox.js';
import { mainFile, sceneFromFile } from '../scenes/sources.js';
import { button, download, find, make } from './dom.js';

function openFiles(sandbox: Sandbox, list: FileList | null | undefined): void {
  const files = [...(list ?? [])];
  const file = mainFile(files);
  if (file) void sandbox.open(file.name, () => sceneFromFile(sandbox.tread, file, files));
}

function acceptDrops(sandbox: Sandbox): void {
  const hint = find('drop');
  addEventListener('dragover', (event) => {
    event.preventDefault();
    hint.hidden = false;
  });
  addEventListener('dragleave', () => (hint.hidden = true));
  addEventListener('drop', (event) => {
    event.preventDefault();
    hint.hidden = true;
    openFiles(sandbox, event.dataTransfer?.files);
  });
}

export function createFileButtons(sandbox: Sandbox): void {
  const picker = make('input', { type: 'file', multiple: true, hidden: true });
  picker.onchange = () => {
    openFiles(sandbox, picker.files);
    picker.value = '';
  };
  const stem = () =>
    sandbox.session.title
      .replace(/\.\w+$/, '')
      .toLowerCase()
      .replaceAll(' ', '-');
  const buttons = [
    button('Open…', 'Open a .glb, .gltf or .tread file, or drop it on the page', () => {
      picker.click();
    }),
    button('Save state', 'Download this moment as a .tread file', () => {
      download(`${stem()}-state.tread`, sandbox.session.world.save());
    }),
    button('Save replay', 'Download the whole timeline as a .tread file', () => {
      download(`${stem()}-replay.tread`, sandbox.session.timeline.saveReplay());
    }),
  ];
  find('toolbar').append(make('div', { className: 'files' }, picker, ...buttons));
  acceptDrops(sandbox);
}
