import { InputError, messageOf } from '../../../errors.js';
import { clamp } from '../../../maths/scalar.js';
import { isSame } from '../../changes.js';
import { fill, make } from '../dom.js';
import type { ControlMaker } from './schema.js';

const SLIDER_STEPS = 1000;
/** Over a range wider than this, a slider moves by ratios. */
const WIDEST_EVEN_RATIO = 90;
const NO_COLOR = '#808080';

export const toggle: ControlMaker = (_schema, name, set) => {
  const element = make('input', { type: 'checkbox', ariaLabel: name, onchange: () => set(() => element.checked) });
  return { element, show: (value) => Object.assign(element, { checked: value === true }) };
};

export const menu: ControlMaker = ({ enum: names = [] }, name, set) => {
  const element = make('select', { ariaLabel: name, onchange: () => set(() => element.value) });
  element.append(...names.map((each) => new Option(each, each)));
  function show(value: unknown): void {
    const text = String(value ?? '');
    if (![...element.options].some((option) => option.value === text)) element.append(new Option(text, text));
    element.value = text;
  }
  return { element, show };
};

export const slider: ControlMaker = ({ minimum = 0, maximum = 1, type }, name, set) => {
  const byRatio = minimum > 0 && maximum / minimum > WIDEST_EVEN_RATIO;
  const [toScale, fromScale] = byRatio ? [Math.log, Math.exp] : [Number, Number];
  const [low, span] = [toScale(minimum), toScale(maximum) - toScale(minimum)];
  const decimals = type === 'integer' ? 0 : Math.max(0, 2 - Math.floor(Math.log10(maximum - minimum)));
  const element = make('input', { type: 'range', max: `${SLIDER_STEPS}`, ariaLabel: `${name} slider` });
  element.step = type === 'integer' && !byRatio ? `${SLIDER_STEPS / span}` : '10';
  element.oninput = () => {
    const exact = fromScale(low + (span * element.valueAsNumber) / SLIDER_STEPS);
    const rounded = byRatio && (type !== 'integer' || exact >= 10) ? exact.toPrecision(2) : exact.toFixed(decimals);
    set(() => clamp(Number(rounded), minimum, maximum));
  };
  function show(value: unknown): void {
    const share = clamp((toScale(Number(value ?? minimum)) - low) / span);
    fill(element, `${share * SLIDER_STEPS}`);
    element.style.setProperty('--share', `${100 * share}%`);
    element.ariaValueText = String(value);
  }
  return { element, show };
};

export const numberBox: ControlMaker = ({ type }, name, set) => {
  const element = make('input', { type: 'number', step: type === 'integer' ? '1' : 'any', ariaLabel: name });
  element.onchange = () => set(() => (element.value === '' ? undefined : element.valueAsNumber));
  return { element, show: (value) => fill(element, String(value ?? '')) };
};

export const textBox: ControlMaker = (_schema, name, set) => {
  const element = make('input', { dir: 'auto', ariaLabel: name, oninput: () => set(() => element.value) });
  function show(value: unknown): void {
    fill(element, String(value ?? ''));
    element.placeholder = value === undefined ? 'automatic' : 'none';
  }
  return { element, show };
};

export const colorWell: ControlMaker = (_schema, name, set) => {
  const element = make('input', {
    type: 'color',
    ariaLabel: name,
    title: name,
    oninput: () => set(() => element.value),
  });
  function show(value: unknown): void {
    const isColor = String(value).startsWith('#');
    element.value = isColor ? String(value) : NO_COLOR;
    element.classList.toggle('unset', !isColor);
    element.style.backgroundColor = isColor ? '' : `var(--palette-${value})`;
  }
  return { element, show };
};

/** The page can show or clear a file, but not name one. */
export const fileName: ControlMaker = () => {
  const element = make('span', { className: 'file' });
  function show(value: unknown): void {
    element.textContent = value ? (String(value).split(/[/\\]/).at(-1) ?? '') : 'none (name one with --set)';
    element.title = String(value ?? 'Files are named on the command line or in a preset file.');
  }
  return { element, show };
};

/** A line for each item of a list of objects, or for each field of an object. */
function formatJson(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? '';
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(
    ([key, item]) => (isList ? '' : `${JSON.stringify(key)}: `) + JSON.stringify(item),
  );
  const inside = JSON.stringify(value).length > 44 ? `\n  ${parts.join(',\n  ')}\n` : parts.join(', ');
  return isList ? `[${inside}]` : `{${inside}}`;
}

export const jsonBox: ControlMaker = (_schema, name, set) => {
  const element = make('textarea', { ariaLabel: name, spellcheck: false, placeholder: 'JSON' });
  let shown: unknown;
  function read(): unknown {
    try {
      return element.value.trim() === '' ? undefined : JSON.parse(element.value);
    } catch (error) {
      throw new InputError(`That is not JSON: ${messageOf(error)}.`);
    }
  }
  element.onchange = () => set(read);
  function show(value: unknown): void {
    // Text with a mistake in it stays, to be corrected.
    if (!isSame(value, shown)) element.value = formatJson(value);
    shown = value;
  }
  return { element, show };
};
