import { excerptOf } from '../../jobs/excerpt.js';
import { type Layout, layoutOf } from '../../jobs/layout.js';
import { checkOptions, showOptions } from '../../jobs/options.js';
import { designFor, gatherMaterial, produce } from '../../jobs/production.js';
import { hashOf } from '../../system/cache.js';
import { frameSeconds } from '../../video/timing.js';
import { modelsKey } from '../changes.js';
import type { Choices, StagingUpdate } from '../protocol.js';
import { type Desk, optionsOf } from './desk.js';

const LEAST_SIDE = 16;

function reduced(layout: Layout, detail: number): Layout {
  const scale = detail / Math.min(layout.width, layout.height);
  const side = (length: number): number => Math.max(LEAST_SIDE, 2 * Math.round((length * scale) / 2));
  return scale >= 1 ? layout : { ...layout, width: side(layout.width), height: side(layout.height) };
}

/** Makes the Show as a render would, at the page's size. `known` holds the keys of what the page already has. */
export async function stage(desk: Desk, choices: Choices, known: readonly string[]): Promise<StagingUpdate> {
  const { song, looks } = desk;
  const settings = checkOptions(showOptions, optionsOf(desk, choices));
  const preset = looks.presetOf(choices);
  const notes: string[] = [];
  const run = { signal: desk.run.signal, onNote: (note: string) => notes.push(note) };
  const key = hashOf(song.id, looks.revision, modelsKey(preset));
  if (desk.loaded?.key === key) notes.push(...desk.loaded.notes);
  else desk.loaded = { key, material: await gatherMaterial(song.audio, settings, run), notes: [...notes] };
  const material = { ...desk.loaded.material, settings, preset, inputs: [] };
  const layout = layoutOf(settings, choices.target);
  const design = await designFor(material, reduced(layout, choices.detail), run);
  const hearing = await song.hear(choices.gridEdits);
  const { firstFrame, frameCount, loop } = excerptOf(hearing.score, layout, {});
  const { show, quality } = produce(material, design, hearing, loop);
  const { score, assets, preset: _preset, seed: _seed, ...frame } = show;
  const [scoreKey, assetsKey] = [hashOf(song.id, choices.gridEdits), hashOf(assets)];
  desk.choices = choices;
  return {
    ...frame,
    score: known.includes(scoreKey) ? undefined : score,
    songId: song.id,
    scoreKey,
    assets: known.includes(assetsKey) ? undefined : assets,
    assetsKey,
    videoSize: { width: layout.width, height: layout.height },
    rate: layout.rate,
    quality,
    excerpt: { start: frameSeconds(firstFrame, layout.rate), end: frameSeconds(firstFrame + frameCount, layout.rate) },
    notes,
  };
}
