import { InputError } from '../errors.js';
import { outputPaths } from '../jobs/video-order.js';
import { suggestion } from '../show/validate.js';
import { folded } from '../system/spelling.js';
import { stemOf, type Tags } from './tags.js';
import type { NamedTrack, Track } from './track.js';

const FIELDS = ['name', 'folder', 'index', 'title', 'artist', 'album', 'track'] as const;
const FIELD = /\{([^{}]*)\}/g;
const EXTENSION = /\.[a-z][a-z\d]{1,3}$/i;
const VIDEO_EXTENSION = /^\.(mp4|mov|webm|mkv|gif)$/i;
/** Leaves room, within the usual 255, for a number, a target and an extension. */
const MAX_NAME_BYTES = 200;

export const usesTags = (template: string): boolean => /\{(title|artist|album|track)\}/.test(template);

function checkTemplate(template: string, origin?: string): void {
  const refuse = (reason: string): never => {
    throw new InputError(`${origin ? `In ${origin}, the name` : 'The option --name'} "${template}" ${reason}`);
  };
  for (const [, field] of template.matchAll(FIELD)) {
    if (!FIELDS.some((known) => known === field)) refuse(`has no field {${field}}.${suggestion(field, FIELDS)}`);
  }
  if (/[{}]/.test(template.replace(FIELD, ''))) refuse('has a brace without its partner.');
  if (/^([a-z]:)?[/\\]|(^|[/\\])\.\.([/\\]|$)/i.test(template)) refuse('must stay inside --out-dir.');
  if (!VIDEO_EXTENSION.test(EXTENSION.exec(template)?.[0] ?? '.mp4')) {
    refuse('must end in .mp4, .mov, .webm, .mkv or .gif.');
  }
}

/** One part of a path, made fit for every file system and not hidden. */
function portable(text: string): string {
  const plain = text.normalize().replace(/[\p{Cc}\p{Cs}<>:"\\|?*]/gu, '_');
  const { read } = new TextEncoder().encodeInto(plain, new Uint8Array(MAX_NAME_BYTES));
  return plain
    .slice(0, read)
    .replace(/^[\s.]+|[\s.]+$/g, '')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_');
}

function wantedName(track: Track, tags: Tags, index: string): { stem: string; extension: string } {
  const { audio, folders, settings, nameTemplate } = track;
  const values: Record<string, string> = {
    name: stemOf(audio),
    index,
    title: settings.title || tags.title || stemOf(audio),
    artist: settings.artist || tags.artist || 'Unknown artist',
    album: tags.album ?? 'Unknown album',
    track: tags.trackNumber ? String(tags.trackNumber).padStart(2, '0') : index,
  };
  const parts = nameTemplate
    .replace(EXTENSION, '')
    .replaceAll('\\', '/')
    .replace(FIELD, (_, field) => (field === 'folder' ? folders.join('/') : values[field].replaceAll('/', '_')))
    .split('/')
    .map(portable);
  const file = parts.pop() || 'track';
  // No folder looks like one of the batch's files, so none can be in the way of one.
  const way = parts.filter(Boolean).map((part) => part.replace(/\.(mp4|mov|webm|mkv|gif|json|html)$/i, '_$1'));
  const extension =
    EXTENSION.exec(nameTemplate)?.[0] ?? (settings.alpha || settings.codec === 'prores' ? '.mov' : '.mp4');
  return { stem: [...way, file].join('/'), extension };
}

/**
 * Gives every video a name of its own, even where letter case does not count. Names depend only on the whole list,
 * so shards agree on them. The first to want a name gets it, and later ones get `-2`, `-3` and on.
 */
export function nameTracks(tracks: readonly Track[], tags: readonly Tags[] = []): NamedTrack[] {
  const taken = new Set<string>();
  const lastNumbers = new Map<string, number>();
  const digits = Math.max(2, String(tracks.length).length);

  function claim(track: Track, name: string): NamedTrack | undefined {
    const outputs = outputPaths(name, track.settings).map(({ path }) => path);
    if (outputs.some((output) => taken.has(folded(output)))) return undefined;
    for (const output of outputs) taken.add(folded(output));
    return { ...track, name, outputs };
  }

  const firstRound = tracks.map((track, index) => {
    checkTemplate(track.nameTemplate, track.origin);
    const { stem, extension } = wantedName(track, tags[index] ?? {}, String(index + 1).padStart(digits, '0'));
    return { track, stem, extension, claimed: claim(track, stem + extension) };
  });
  return firstRound.map(({ track, stem, extension, claimed }) => {
    const key = folded(stem + extension);
    let named = claimed;
    while (!named) {
      lastNumbers.set(key, (lastNumbers.get(key) ?? 1) + 1);
      named = claim(track, `${stem}-${lastNumbers.get(key)}${extension}`);
    }
    return named;
  });
}
