import type { VideoOptions, VideoSettings } from '../jobs/options.js';

export const MAX_TRACKS = 100_000;

/** What a job list says about one track, or about all of them. */
export interface TrackOptions extends VideoOptions {
  /** The template for the video's name. */
  name?: string;
}

/** One line of a batch. */
export interface Track {
  /** A path, as seen from the current folder, or a link. */
  audio: string;
  /** The folders between the list or folder that named it and the file. */
  folders: string[];
  settings: VideoSettings;
  nameTemplate: string;
  /** Says where options of its own came from, for messages. */
  origin?: string;
}

/** A track with a name for its videos. */
export interface NamedTrack extends Track {
  /** Within the output folder, with forward slashes, before a target's name is added. */
  name: string;
  /** One for each target. */
  outputs: string[];
}
