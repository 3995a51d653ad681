import type { Value } from '../../../deform/settings.js';
import { byId, make, smallButton } from '../dom.js';
import type { Store } from '../store.js';
import { labelOf, schemaAt, valueAt } from './schema.js';
import { menu, slider, toggle } from './simple.js';

const TARGETS = { fish: ['prop'], dancers: ['cast'], both: ['prop', 'cast'], nothing: [] };

/** Moving the slider fixes the value, so that its effect shows at once, whatever the music is doing. */
function valueRow(store: Store, deformer: string, key: string): HTMLElement {
  const path = `deformers.${deformer}.${key}`;
  const set = (value: unknown): void => store.setFields({ [path]: value });
  const amount = slider(schemaAt(path).anyOf?.[0] ?? {}, `${deformer} ${key}`, (read) => set(read()));
  const music = smallButton('♪', `Let the music move the ${deformer}'s ${key}`, () => {
    const [value, usual] = [store.preset, store.base].map((preset) => valueAt(preset, path) as Value);
    if (typeof value !== 'number') set(value.max);
    else set(typeof usual === 'number' ? undefined : usual);
  });
  music.classList.remove('quiet');
  store.onChange(() => {
    const value = valueAt(store.preset, path) as Value;
    amount.show(typeof value === 'number' ? value : value.max);
    music.ariaPressed = `${typeof value !== 'number'}`;
  });
  return make(
    'div',
    { className: 'cluster' },
    make('span', { className: 'hint' }, labelOf(key)),
    amount.element,
    music,
  );
}

function deformerCard(store: Store, name: 'wave' | 'ripple' | 'melt'): HTMLElement {
  const enabled = toggle({}, labelOf(name), (read) => store.setFields({ [`deformers.${name}.enabled`]: read() }));
  const rows = ['amplitude', 'speed'].map((key) => valueRow(store, name, key));
  const card = make('div', { className: 'deformer' }, make('label', {}, labelOf(name), enabled.element), ...rows);
  store.onChange(() => enabled.show(!card.classList.toggle('off', !store.preset.deformers[name].enabled)));
  return card;
}

/** Wave, ripple and melt, always within reach under the picture. */
export function bindDeformers(store: Store): void {
  const targets = menu({ enum: Object.keys(TARGETS) }, 'Deform', (read) =>
    store.setFields({ 'deformers.targets': TARGETS[read() as keyof typeof TARGETS] }),
  );
  store.onChange(() => {
    const [prop, cast] = (['prop', 'cast'] as const).map((each) => store.preset.deformers.targets.includes(each));
    targets.show(prop ? (cast ? 'both' : 'fish') : cast ? 'dancers' : 'nothing');
  });
  const unseen = make(
    'span',
    { id: 'unseen', hidden: true, title: 'Nothing that is deformed is on stage now' },
    'off stage',
  );
  const heading = make('span', { className: 'cluster' }, 'Deform', unseen);
  byId('deformers').append(
    ...(['wave', 'ripple', 'melt'] as const).map((name) => deformerCard(store, name)),
    make('div', { className: 'deformer targets' }, make('label', {}, heading, targets.element)),
  );
}
