import { isFields } from '../../../show/preset-fields.js';
import { make, smallButton } from '../dom.js';
import type { Control, ControlMaker, Schema } from './schema.js';
import { colorWell, jsonBox, menu, numberBox, slider, textBox, toggle } from './simple.js';

const OWN_COLOR = 'own colour';
const FIXED = 'nothing: fixed';

const isColor = ({ pattern }: Schema): boolean => pattern?.startsWith('^#') ?? false;
const isNumber = ({ type }: Schema): boolean => type === 'number' || type === 'integer';
const row = (className: string, ...children: (Node | string)[]): HTMLElement =>
  make('div', { className: `cluster ${className}` }, ...children);

const number: ControlMaker = (schema, name, set) => {
  const parts = [slider, numberBox].map((maker) => maker(schema, name, set));
  return {
    element: row('', ...parts.map(({ element }) => element)),
    show(value) {
      for (const part of parts) part.show(value);
    },
  };
};

/** A colour of its own, or one from the palette. */
const paint: ControlMaker = ({ anyOf = [] }, name, set) => {
  const well = colorWell({}, name, set);
  const role = menu({ enum: [OWN_COLOR, ...(anyOf[1].enum ?? [])] }, `${name} source`, (read) =>
    set(() => (read() === OWN_COLOR ? '#ffffff' : read() || undefined)),
  );
  function show(value: unknown): void {
    well.show(value);
    role.show(String(value).startsWith('#') ? OWN_COLOR : value);
  }
  return { element: row('', well.element, role.element), show };
};

/** The numbers of a point, or the colours of a palette, side by side. */
const sideBySide: ControlMaker = ({ prefixItems, properties }, name, set) => {
  let current: Record<string, unknown> = {};
  const parts = Object.entries(prefixItems ?? properties ?? {}).map(([key, schema]) => {
    const replaced = (value: unknown): unknown => Object.assign(prefixItems ? [] : {}, current, { [key]: value });
    const maker = prefixItems ? numberBox : colorWell;
    return { key, ...maker(schema, `${name} ${key}`, (read) => set(() => replaced(read()))) };
  });
  function show(value: unknown): void {
    current = (value ?? {}) as typeof current;
    for (const part of parts) part.show(current[part.key]);
  }
  return { element: row(prefixItems ? 'point' : '', ...parts.map(({ element }) => element)), show };
};

/** A fixed number, or one that the music moves between two. */
const binding: ControlMaker = ({ anyOf = [] }, name, set) => {
  const { follows, min, max } = anyOf[1].properties ?? {};
  let current: Record<string, unknown> = {};
  const part = (key: string, maker: ControlMaker, schema: Schema): Control =>
    maker(schema, `${name} ${key}`, (read) =>
      set(() => {
        const wanted = { ...current, [key]: read() };
        return wanted.follows === FIXED ? wanted.max : wanted;
      }),
    );
  const sources = { enum: [FIXED, ...(follows.enum ?? [])] };
  const parts = {
    follows: part('follows', menu, sources),
    min: part('min', number, min),
    max: part('max', number, max),
  };
  const labels = [0, 1, 2].map(() => make('span', { className: 'hint' }));
  const rows = Object.values(parts).map(({ element }, at) => row('', labels[at], element));
  function show(value: unknown): void {
    current = isFields(value) ? value : { follows: FIXED, min: 0, max: value };
    for (const [key, control] of Object.entries(parts)) control.show(current[key]);
    ['Follows', 'In silence', isFields(value) ? 'At its fullest' : 'Always'].forEach((text, at) => {
      labels[at].textContent = text;
    });
    rows[1].hidden = !isFields(value);
  }
  return { element: make('div', { className: 'binding' }, ...rows), show };
};

const list: ControlMaker = ({ items, minItems = 0, maxItems = Infinity }, name, set) => {
  const schema = items as Schema;
  let current: unknown[] = [];
  const next = (): unknown => schema.enum?.find((each) => !current.includes(each)) ?? current.at(-1);
  const add = make('button', { type: 'button', ariaLabel: `Add to ${name}` }, 'Add');
  add.onclick = () => set(() => [...current, next()]);
  const element = make('div', { className: 'list' }, add);
  const rows: { control: Control; remove: HTMLButtonElement; holder: HTMLElement }[] = [];

  function grow(): void {
    const at = rows.length;
    const control = makerFor(schema)(schema, `${name} ${at}`, (read) => set(() => current.with(at, read())));
    const remove = smallButton('×', `Remove ${name} ${at}`, () => set(() => current.toSpliced(at, 1)));
    rows.push({ control, remove, holder: row('', control.element, remove) });
    add.before(rows[at].holder);
  }

  function show(value: unknown): void {
    current = (value ?? []) as unknown[];
    while (rows.length < current.length) grow();
    for (const { holder } of rows.splice(current.length)) holder.remove();
    rows.forEach(({ control, remove }, at) => {
      control.show(current[at]);
      remove.disabled = current.length <= minItems;
    });
    add.hidden = current.length >= maxItems;
  }
  return { element, show };
};

/** The best control for a schema. Whatever has no other is edited as JSON. */
export function makerFor(schema: Schema): ControlMaker {
  const { type, anyOf, items, prefixItems, properties, minimum, maximum } = schema;
  if (schema.enum) return menu;
  if (type === 'boolean') return toggle;
  if (isNumber(schema)) return minimum === undefined || maximum === undefined ? numberBox : number;
  if (type === 'string') return isColor(schema) ? colorWell : textBox;
  if (anyOf?.length === 2 && isColor(anyOf[0]) && anyOf[1].enum) return paint;
  if (anyOf?.length === 2 && isNumber(anyOf[0]) && anyOf[1].properties?.follows) return binding;
  if (prefixItems?.every(isNumber) && schema.default) return sideBySide;
  if (properties && Object.values(properties).every(isColor)) return sideBySide;
  // A new item is the next of some names, or a copy of the last.
  const canGrow = items && (items.enum || schema.minItems);
  return canGrow && makerFor(items) !== jsonBox ? list : jsonBox;
}
