import type { Field, Table } from 'tread';
import type { BladeApi, FolderApi } from 'tweakpane';
import { make } from './dom.js';
import { reasonFor } from './message.js';
import { addNumber } from './number-field.js';

const AXES = ['x', 'y', 'z', 'w'];

/** Where one value lives in the draft. */
interface Slot {
  holder: object;
  key: string | number;
  label: string;
  /** As the library spells it, such as "axles[1].spring". */
  path: string;
}

function unitOf({ unit, is_angle }: Field): string {
  return is_angle ? unit.replace('rad', '°') : unit;
}

/**
 * Controls for any struct that has a field table. They edit a draft, which is applied after each
 * change. A refused draft is kept, since some changes take two fields to make.
 */
export class TableEditor {
  readonly #folder: FolderApi;
  readonly #refusal = make('p', { className: 'refusal', role: 'status', hidden: true });
  readonly #expanded = new Set<string>();
  #rebuild: () => void = () => undefined;
  #apply: () => void = () => undefined;

  constructor(folder: FolderApi) {
    this.#folder = folder;
    folder.element.prepend(this.#refusal);
  }

  show<T extends object>(table: Table, draft: T, apply: (draft: T) => void): void {
    this.#refusal.hidden = true;
    this.#apply = () => {
      apply(draft);
    };
    this.#rebuild = () => {
      const scroller = this.#folder.element.closest('aside');
      const top = scroller?.scrollTop ?? 0;
      for (const child of this.#folder.children) child.dispose();
      this.#addFields(this.#folder, table, draft, '');
      scroller?.scrollTo({ top });
    };
    this.#rebuild();
  }

  #changed(needsRebuild: boolean): void {
    try {
      this.#apply();
      this.#refusal.hidden = true;
    } catch (failure) {
      this.#refusal.textContent = `Not applied: ${reasonFor(failure)}`;
      this.#refusal.hidden = false;
    }
    // Not from inside the event of a control that the rebuild removes.
    if (needsRebuild) setTimeout(this.#rebuild);
  }

  #addFields(folder: FolderApi, table: Table, holder: object, prefix: string): void {
    for (const field of table.fields) {
      const label = field.name.replaceAll('_', ' ');
      const slot = { holder, key: field.name, label, path: prefix + field.name };
      if (field.capacity > 0) this.#addList(folder, field, slot);
      else this.#addElement(folder, field, slot);
    }
  }

  /** A folder is filled when it is first opened: a vehicle has some hundreds of numbers. */
  #addFolder(parent: FolderApi, slot: Slot, help: string, fill: (folder: FolderApi) => void): void {
    const folder = parent.addFolder({ title: slot.label, expanded: this.#expanded.has(slot.path) });
    folder.element.title = help;
    folder.element.dataset.field = slot.path;
    if (folder.expanded) fill(folder);
    folder.on('fold', ({ expanded }) => {
      this.#expanded[expanded ? 'add' : 'delete'](slot.path);
      if (expanded && folder.children.length === 0) fill(folder);
    });
  }

  #addList(parent: FolderApi, field: Field, slot: Slot): void {
    const list = Reflect.get(slot.holder, slot.key) as unknown[];
    this.#addFolder(parent, slot, field.help, (folder) => {
      for (const key of list.keys()) {
        const path = `${slot.path}[${key}]`;
        this.#addElement(folder, field, { holder: list, key, label: `[${key}]`, path });
      }
      const addResizer = (title: string, isAllowed: boolean, resize: () => void) =>
        folder.addButton({ title, disabled: !isAllowed }).on('click', () => {
          resize();
          this.#changed(true);
        });
      const canGrow = list.length > 0 && list.length < field.capacity;
      addResizer('Repeat the last', canGrow, () => list.push(structuredClone(list.at(-1))));
      addResizer('Remove the last', list.length > field.min_count, () => list.pop());
    });
  }

  #addElement(parent: FolderApi, field: Field, slot: Slot): void {
    const { table, width, help } = field;
    const value = Reflect.get(slot.holder, slot.key) as object;
    if (!table && width === 1) {
      this.#addValue(parent, field, slot);
      return;
    }
    this.#addFolder(parent, slot, help, (folder) => {
      if (table) this.#addFields(folder, table, value, `${slot.path}.`);
      for (const key of table ? [] : AXES.slice(0, width)) {
        this.#addValue(folder, field, {
          holder: value,
          key,
          label: key,
          path: `${slot.path}.${key}`,
        });
      }
    });
  }

  #addValue(folder: FolderApi, field: Field, slot: Slot): void {
    const value: unknown = Reflect.get(slot.holder, slot.key);
    const set = (changed: unknown, needsRebuild = false) => {
      Reflect.set(slot.holder, slot.key, changed);
      this.#changed(needsRebuild);
    };
    let control: BladeApi;
    if (typeof value === 'number') {
      const label = field.unit === '' ? slot.label : `${slot.label} (${unitOf(field)})`;
      control = addNumber(folder, field, { label, value, set });
    } else if (field.type === 'bool' || field.type === 'choice') {
      const options = field.choices.map((name) => ({
        text: name.replaceAll('_', ' '),
        value: name,
      }));
      const settings = { label: slot.label, ...(options.length > 0 && { options }) };
      control = folder.addBinding({ value }, 'value', settings).on('change', (event) => {
        set(event.value);
      });
    } else {
      return;
    }
    control.element.title = field.help;
    control.element.dataset.field = slot.path;
  }
}
