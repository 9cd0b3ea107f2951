// The panel that tunes the player's entity, its camera and the world, as they run.
import type { Presets, Table, Tunings } from 'tread';
import { Pane, type TabPageApi } from 'tweakpane';
import type { Sandbox } from '../sandbox.js';
import { download, find, onChange } from './dom.js';
import { TableEditor } from './table-editor.js';

/** The page sets these itself, or they cannot change in a running world. */
const NOT_OFFERED = [
  ...['aspect', 'spectate', 'mask'],
  ...['tick_rate', 'seed', 'contacts_per_body', 'game_bytes', 'player_count', 'player_input_bytes'],
];

function offered(table: Table): Table {
  return { ...table, fields: table.fields.filter(({ name }) => !NOT_OFFERED.includes(name)) };
}

function presetsOf({ tread }: Sandbox, kind: keyof Tunings): string[] {
  const names: string[] = [];
  for (let name; (name = tread.kindPreset(kind, names.length));) names.push(name);
  return names;
}

function createTuningPage(sandbox: Sandbox, page: TabPageApi): () => void {
  const tools = page.addFolder({ title: 'Presets and files' });
  const fields = page.addFolder({ title: 'Fields' });
  const editor = new TableEditor(fields);

  function show(): void {
    const { tread, session } = sandbox;
    const { tuning: id, name } = session.subject.state;
    const kind = session.player.kind as keyof Tunings;
    const table = tread.kindTuningTable(kind);
    tools.hidden = fields.hidden = !table;
    if (!table) return;
    const apply = (tuning: Tunings[typeof kind]) => {
      tread.tuningCheck(kind, tuning);
      session.edit((world) => {
        world.tuningSet(id, kind, tuning);
      });
    };
    editor.show(table, session.world.tuningGet(id, kind), apply);

    for (const child of tools.children) child.dispose();
    const options = ['', ...presetsOf(sandbox, kind)].map((value) => ({
      text: value || '…',
      value,
    }));
    tools
      .addBinding({ preset: '' }, 'preset', { label: 'start from', options })
      .on('change', ({ value }) => {
        apply(tread.tuningInit(kind, value as Presets[typeof kind]));
        setTimeout(show);
      });
    tools.addButton({ title: 'Download the tuning file' }).on('click', () => {
      download(`${name || kind}.yaml`, tread.tuningWrite(kind, session.world.tuningGet(id, kind)));
    });
  }
  return show;
}

function createCameraPage(sandbox: Sandbox, page: TabPageApi): () => void {
  const overlays = page.addFolder({ title: 'Overlays' });
  for (const key of ['contacts', 'forces', 'shapes'] as const) {
    overlays.addBinding(sandbox.picture.overlays, key).element.dataset.field = key;
  }
  const camera = page.addFolder({ title: 'Camera' });
  const editor = new TableEditor(camera);
  return () => {
    const { rig, leadsCrowd } = sandbox.session.player;
    camera.hidden = leadsCrowd;
    overlays.refresh();
    editor.show(offered(sandbox.tread.cameraSettingsTable()), { ...rig.settings }, (settings) => {
      rig.change(settings);
    });
  };
}

function createWorldPage(sandbox: Sandbox, page: TabPageApi): () => void {
  const settings = new TableEditor(page.addFolder({ title: 'Settings' }));
  const materials = page.addFolder({ title: 'Materials' });
  return () => {
    const { tread, session } = sandbox;
    settings.show(offered(tread.settingsTable()), session.world.getSettings(), (changed) => {
      session.edit((world) => {
        world.setSettings(changed);
      });
    });
    for (const child of materials.children) child.dispose();
    for (let index = 0; index < session.world.materialCount(); index++) {
      const material = session.world.materialGet(index);
      const folder = materials.addFolder({ title: material.name, expanded: false });
      new TableEditor(folder).show(tread.materialTable(), material, (changed) => {
        session.edit((world) => world.materialSet(changed));
      });
    }
  };
}

const PAGES = [
  { title: 'Tuning', create: createTuningPage },
  { title: 'View', create: createCameraPage },
  { title: 'World', create: createWorldPage },
];

export function createInspector(sandbox: Sandbox): () => void {
  const pane = new Pane({ container: find('inspector'), title: 'Live settings' });
  const tabs = pane.addTab({ pages: PAGES.map(({ title }) => ({ title })) });
  const shows = tabs.pages.map((page, index) => PAGES[index]?.create(sandbox, page));
  const selected = () => tabs.pages.findIndex((page) => page.selected);
  const refresh = onChange(() => shows[selected()]?.());
  // Sliders report through no event that the page hears.
  pane.on('change', sandbox.redraw.bind(sandbox));
  return () => {
    const { player, revision } = sandbox.session;
    if (sandbox.isTravelling) return;
    const overlays = Object.values(sandbox.picture.overlays).join();
    refresh(selected(), player, revision, player.rig.settings.mode, overlays);
  };
}
