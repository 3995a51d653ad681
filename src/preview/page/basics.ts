import type { GridEdit } from '../../audio/beat-grid.js';
import type { Size } from '../../maths/pinhole.js';
import { TARGET_NAMES, TARGETS, type TargetName } from '../../video/targets.js';
import { type Choices, DETAILS } from '../protocol.js';
import { byId, fill, make } from './dom.js';
import type { Store } from './store.js';

const NUDGE_SECONDS = 0.01;
const BPM = { slowest: 30, fastest: 400 };
const GRID_BUTTONS: [label: string, title: string, edit?: GridEdit][] = [
  ['÷2', 'Halve the tempo', { kind: 'halve' }],
  ['×2', 'Double the tempo', { kind: 'double' }],
  ['−10 ms', 'Move every beat earlier', { kind: 'nudge', seconds: -NUDGE_SECONDS }],
  ['+10 ms', 'Move every beat later', { kind: 'nudge', seconds: NUDGE_SECONDS }],
  ['Bar +1', 'Start each bar one beat later', { kind: 'shiftBar', beats: 1 }],
  ['Reset', 'Go back to the beats that were heard'],
];

function ratioOf({ width, height }: Size): string {
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  return `${width / divisor(width, height)}:${height / divisor(width, height)}`;
}

/** Preset, shape, seed and the preview's size. */
export function bindBasics(store: Store): void {
  const [look, target, detail] = ['look', 'target', 'detail'].map((id) => byId<HTMLSelectElement>(id));
  const seed = byId<HTMLInputElement>('seed');
  const { looks, plainSize } = store.session;
  look.append(...looks.map(({ name }) => new Option(name, name)));
  target.append(
    new Option(`${ratioOf(plainSize)} · ${plainSize.width}×${plainSize.height}`, ''),
    ...TARGET_NAMES.map((name) => new Option(`${ratioOf(TARGETS[name])} · ${name}`, name)),
  );
  detail.append(...DETAILS.map((side) => new Option(`${side}p`, `${side}`)));
  look.onchange = () => store.choose({ look: look.value });
  target.onchange = () => store.choose({ target: (target.value as TargetName) || undefined });
  detail.onchange = () => store.choose({ detail: Number(detail.value) as Choices['detail'] });
  seed.onchange = () => seed.reportValidity() && store.choose({ seed: seed.valueAsNumber });
  byId('next-seed').onclick = () => store.choose({ seed: (store.choices.seed + 1) >>> 0 });
  byId('undo-all').onclick = () => store.choose({ changes: {} });
  store.onChange(() => {
    const { choices, session, base } = store;
    [look.value, target.value, detail.value] = [choices.look, choices.target ?? '', `${choices.detail}`];
    fill(seed, `${choices.seed}`);
    byId('look-description').textContent = base.description;
    byId<HTMLButtonElement>('undo-all').disabled = Object.keys(choices.changes).length === 0;
    const { title, artist } = store.show?.assets.text ?? {};
    byId('song-name').textContent = [title || session.songName, artist].filter(Boolean).join(' · ');
    document.title = `${title || session.songName} · swagmusic`;
  });
}

export function bindBeatGrid(store: Store): void {
  const buttons = GRID_BUTTONS.map(([label, title, edit]) => {
    const onclick = (): void => store.choose({ gridEdits: edit ? [...store.choices.gridEdits, edit] : [] });
    return make('button', { type: 'button', title, onclick }, label);
  });
  byId('grid').append(...buttons);
  store.onChange(() => {
    const { gridEdits } = store.choices;
    const bpm = store.show?.score.bpm ?? 0;
    const shift = Math.round(
      gridEdits.reduce((sum, edit) => sum + (edit.kind === 'nudge' ? edit.seconds : 0), 0) * 1000,
    );
    const tempo = bpm > 0 ? `${Number(bpm.toFixed(1))} BPM` : 'No beats';
    byId('tempo').textContent = store.show
      ? tempo + (shift ? `, ${shift > 0 ? '+' : '−'}${Math.abs(shift)} ms` : '')
      : '';
    GRID_BUTTONS.forEach(([, , edit], at) => {
      const after = bpm * (edit?.kind === 'halve' ? 0.5 : edit?.kind === 'double' ? 2 : 1);
      const isTooFar = after < bpm ? after < BPM.slowest : after > bpm && after > BPM.fastest;
      buttons[at].disabled = edit ? bpm === 0 || isTooFar : gridEdits.length === 0;
    });
  });
}
