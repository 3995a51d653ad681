import { loadArtwork } from '../assets/artwork.js';
import { loadCharacters } from '../assets/characters.js';
import { loadPreset, type PresetChoice } from '../assets/preset-file.js';
import { loadPropMesh } from '../assets/prop-mesh.js';
import { type GivenTempo, type Hearing, listenWithTempo, readGivenTempo } from '../audio/listen.js';
import { type LocatedAudio, locateAudio } from '../audio/source.js';
import type { Preset } from '../show/preset.js';
import { type Fields, mapFiles } from '../show/preset-fields.js';
import type { Assets, Span } from '../show/show.js';
import { hashOf } from '../system/cache.js';
import { buildId } from '../system/package-files.js';
import type { Production } from './drawer-protocol.js';
import type { Layout } from './layout.js';
import { type RunOptions, type ShowSettings, withDefaults } from './options.js';

/** A song with its preset and models, read and checked, but not yet listened to. */
export interface Material {
  song: LocatedAudio;
  settings: ShowSettings;
  preset: Preset;
  tempo: GivenTempo;
  models: Pick<Assets, 'characters' | 'prop'>;
  /** Every file that has been read. */
  inputs: string[];
}

/** Material made up for one picture shape. */
export interface Design {
  layout: Layout;
  preset: Preset;
  assets: Assets;
  /** A hash of all that the frames depend on besides the audio's bytes, the same on any machine and checkout. */
  key: string;
}

/** Options such as `--title` are short for preset fields. */
function fieldsFromOptions({ title, artist, cover, lyrics, font, character, mesh }: ShowSettings): Fields {
  return {
    text: { title, artist, coverFile: cover, lyricsFile: lyrics, fontFile: font },
    cast: { characters: character?.map((file) => ({ file })) },
    prop: { meshFile: mesh },
  };
}

export async function gatherMaterial(audio: string, settings: ShowSettings, run: RunOptions): Promise<Material> {
  const { signal, onNote, onProgress } = run;
  const { preset, files } = await loadPreset(settings as PresetChoice, fieldsFromOptions(settings));
  const tempo = await readGivenTempo(settings);
  const song = await locateAudio(audio, {
    signal,
    onNote,
    onDownload: (state) => onProgress?.({ stage: 'download', ...state }),
  });
  const inputs = [song.path, ...files, ...(settings.beats ? [settings.beats] : [])];
  const loading = { onNote, onInput: (path: string) => inputs.push(path) };
  const models = {
    characters: await loadCharacters(preset.cast, loading),
    prop: await loadPropMesh(preset.prop, loading),
  };
  return { song, settings, preset, tempo, models, inputs };
}

export async function designFor(material: Material, layout: Layout, { onNote }: RunOptions): Promise<Design> {
  const { song, settings, tempo, models, inputs } = material;
  const preset = layout.target?.loops
    ? { ...material.preset, text: { ...material.preset.text, visible: false } }
    : material.preset;
  const assets = {
    ...models,
    ...(await loadArtwork(song, preset, layout, { onNote, onInput: (path) => inputs.push(path) })),
  };
  // Files count by what was read from them, not by where they lie.
  const placeless = mapFiles(preset, () => 'file');
  return {
    layout,
    preset: placeless,
    assets,
    key: hashOf(buildId(), placeless, assets, layout, withDefaults(settings), { bpm: tempo.bpm, given: tempo.given }),
  };
}

export function hear({ song, tempo }: Material, run: RunOptions): Promise<Hearing> {
  run.onProgress?.({ stage: 'listen' });
  return listenWithTempo(song.path, tempo, run);
}

export function produce(
  { settings }: Material,
  { layout, preset, assets, key }: Design,
  hearing: Hearing,
  loop?: Span,
): Production {
  const { seed, quality, alpha: transparent } = withDefaults(settings);
  const { width, height, safeArea } = layout;
  const show = { score: hearing.score, preset, seed, assets, width, height, safeArea, transparent, loop };
  return { key: hashOf(key, hearing.contentHash, loop), show, quality };
}
