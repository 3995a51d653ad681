import { extname, join } from 'node:path';
import { locateAudio } from '../audio/source.js';
import { InputError } from '../errors.js';
import type { RunOptions } from '../jobs/options.js';
import { gatherMaterial, type Material } from '../jobs/production.js';
import { orderVideos, type VideoOrder } from '../jobs/video-order.js';
import { hashOf } from '../system/cache.js';
import { packageFile } from '../system/package-files.js';
import type { NamedTrack } from './track.js';

/** Turns tracks into orders, one for each of their outputs. */
export interface OrderDesk {
  /** Refuses a track's options if they would fail with any song. */
  checkSettings(track: NamedTrack): Promise<void>;
  /** Downloads a link. After `checkSettings`, an InputError from here is the song's fault. */
  order(track: NamedTrack): Promise<VideoOrder[]>;
}

/** Stands in for the song while options are checked. It has no tags, and no cover or lyrics lie beside it. */
const NO_SONG = packageFile('presets/swag.json');
/** Tracks mostly share their options, and so their models; only the latest few sets are held. */
const MATERIALS_HELD = 4;

export function openOrderDesk(folder: string, run: RunOptions): OrderDesk {
  const materials = new Map<string, Promise<Material>>();
  const checks = new Map<string, Promise<void>>();

  function materialFor({ settings }: NamedTrack): Promise<Material> {
    const key = JSON.stringify(settings);
    const material = materials.get(key) ?? gatherMaterial(NO_SONG, settings, run);
    materials.delete(key);
    materials.set(key, material);
    if (materials.size > MATERIALS_HELD) materials.delete(materials.keys().next().value as string);
    return material;
  }

  async function orderWith(song: Material['song'], track: NamedTrack, hooks: RunOptions): Promise<VideoOrder[]> {
    const shared = await materialFor(track);
    const material = { ...shared, song, inputs: [song.path, ...shared.inputs] };
    return orderVideos(material, track.settings, join(folder, track.name), hooks);
  }

  async function check(track: NamedTrack): Promise<void> {
    try {
      await orderWith({ path: NO_SONG, name: 'song' }, track, { signal: run.signal });
    } catch (cause) {
      if (!(cause instanceof InputError && track.origin)) throw cause;
      throw new InputError(`In ${track.origin}: ${cause.message}`, { cause });
    }
  }

  return {
    checkSettings(track) {
      const key = hashOf(track.settings, extname(track.name));
      const checked = checks.get(key) ?? check(track);
      checks.set(key, checked);
      return checked;
    },
    order: async (track) => orderWith(await locateAudio(track.audio, run), track, run),
  };
}
