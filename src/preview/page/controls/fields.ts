import { messageOf } from '../../../errors.js';
import { isSame } from '../../changes.js';
import { byId, make, smallButton } from '../dom.js';
import type { Store } from '../store.js';
import { makerFor } from './compound.js';
import { labelOf, PRESET_SCHEMA, type Schema, valueAt } from './schema.js';
import { fileName } from './simple.js';

/** A field or a group of them. */
interface Entry {
  element: HTMLElement;
  update(): void;
  /** Hides what lacks any of the words, and says whether anything is left. */
  filter(words: string[]): boolean;
}

const hintOf = ({ description = '' }: Schema): HTMLElement[] =>
  description ? [make('p', { className: 'hint' }, description.replaceAll('`', '').replace(/[^.]$/, '$&.'))] : [];

const isChanged = ({ preset, base }: Store, path: string): boolean =>
  !isSame(valueAt(preset, path), valueAt(base, path));

function fieldEntry(store: Store, key: string, path: string, schema: Schema): Entry {
  const problem = make('p', { className: 'problem', role: 'alert' });
  let shownFor = store.choices;
  function set(read: () => unknown): void {
    try {
      store.setFields({ [path]: read() });
    } catch (error) {
      update();
      problem.textContent = messageOf(error);
    }
  }
  const control = (/^file$|File$/.test(key) ? fileName : makerFor(schema))(schema, path, set);
  const undo = smallButton('↺', `Undo ${path}`, () => set(() => valueAt(store.base, path)));
  const clear = smallButton('×', `Clear ${path}`, () => set(() => undefined));
  const name = make('div', { className: 'name cluster', title: path }, labelOf(key), undo, clear);
  const element = make('div', { className: 'field' }, name, control.element, ...hintOf(schema), problem);
  element.dataset.path = path;

  function update(): void {
    if (shownFor !== store.choices) problem.textContent = '';
    shownFor = store.choices;
    control.show(valueAt(store.preset, path));
    undo.hidden = !element.classList.toggle('changed', isChanged(store, path));
    clear.hidden = !undo.hidden || 'default' in schema || valueAt(store.preset, path) === undefined;
  }

  const text = `${path} ${labelOf(key)} ${schema.description} ${schema.enum ?? ''}`.toLowerCase();
  function filter(words: string[]): boolean {
    element.hidden = !words.every((word) => text.includes(word));
    return !element.hidden;
  }
  return { element, update, filter };
}

/** A group of the preset's fields, which folds. */
function groupEntry(store: Store, title: string, path: string, schema: Schema, inner: Entry[]): Entry {
  const element = make(
    'details',
    {},
    make('summary', {}, title),
    ...hintOf(schema),
    ...inner.map((each) => each.element),
  );
  return {
    element,
    update() {
      for (const entry of inner) entry.update();
      element.classList.toggle('changed', isChanged(store, path));
    },
    filter(words) {
      element.hidden = !inner.map((entry) => entry.filter(words)).includes(true);
      element.open = words.length > 0;
      return !element.hidden;
    },
  };
}

function entriesOf(store: Store, { properties = {} }: Schema, prefix: string): Entry[] {
  return Object.entries(properties).flatMap(([key, schema]) => {
    const path = prefix + key;
    if ('const' in schema) return [];
    if (schema.properties) return groupEntry(store, labelOf(key), path, schema, entriesOf(store, schema, `${path}.`));
    const field = fieldEntry(store, key, path, schema);
    return prefix ? field : groupEntry(store, labelOf(key), path, {}, [field]);
  });
}

/** A control for every field of the preset's JSON Schema. */
export function bindFields(store: Store): void {
  // The look's fields come first, and those about the file last.
  const properties = Object.entries(PRESET_SCHEMA.properties ?? {}).sort(
    ([, a], [, b]) => Number(!a.properties) - Number(!b.properties),
  );
  const entries = entriesOf(store, { properties: Object.fromEntries(properties) }, '');
  const search = byId<HTMLInputElement>('search');
  byId('fields').append(...entries.map(({ element }) => element));
  entries[0].element.toggleAttribute('open');
  search.oninput = () => {
    for (const entry of entries) entry.filter(search.value.toLowerCase().split(/\s+/).filter(Boolean));
  };
  store.onChange(() => {
    for (const entry of entries) entry.update();
  });
}
