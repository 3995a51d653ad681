import { editBeatGrid } from '../../audio/beat-grid.js';
import type { Preset } from '../../show/preset.js';
import { type Fields, mapFiles, withField } from '../../show/preset-fields.js';
import type { Show } from '../../show/show.js';
import { changesBetween, checkPreset, isSame, modelsKey, withChanges } from '../changes.js';
import type { Choices, Session, Staging, StagingUpdate } from '../protocol.js';
import { tell, tellProblem } from './messages.js';
import { ask } from './server-calls.js';

/** The server is asked once a slider has rested this long. */
const REST_MILLISECONDS = 120;

/** What has been chosen, and the Show that it gives. A change shows at once, and the server then makes its assets. */
export class Store {
  choices!: Choices;
  /** The chosen look, and that with the changes. */
  base!: Preset;
  preset!: Preset;
  staging?: Staging;
  /** The same object for as long as the frames are the same. */
  show?: Show;
  /** The server has yet to answer the latest choices. */
  isWaiting = true;
  private readonly listeners: (() => void)[] = [];
  private staged?: { choices: Choices; models: string };
  private showKey = '';
  private timer?: number;
  private isAsking = false;

  constructor(public session: Session) {
    this.choose(session.choices);
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  adopt(session: Session): void {
    this.session = session;
    this.choose(session.choices.songId === this.choices.songId ? {} : session.choices);
  }

  choose(some: Partial<Choices>): void {
    this.choices = { ...this.choices, ...some };
    const { looks } = this.session;
    this.base = (looks.find(({ name }) => name === this.choices.look) ?? looks[0]).preset;
    try {
      this.preset = withChanges(this.base, this.choices.changes);
    } catch {
      // The changes do not fit this look. The server's answer will say why.
      this.preset = this.base;
    }
    this.isWaiting = true;
    this.publish();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.restage(), REST_MILLISECONDS);
  }

  /** Replaces the fields at some dotted paths, or throws an InputError. `undefined` restores a default. */
  setFields(values: Fields): void {
    let fields: unknown = this.preset;
    for (const [path, value] of Object.entries(values)) {
      fields = withField(withField(fields, path.split('.'), null), path.split('.'), value ?? null);
    }
    this.choose({ changes: changesBetween(this.base, checkPreset(fields)) });
  }

  private async restage(): Promise<void> {
    if (this.isAsking) return;
    this.isAsking = true;
    const { choices, preset, staging } = this;
    try {
      const known = staging ? [staging.scoreKey, staging.assetsKey] : [];
      const update = await ask<Partial<StagingUpdate>>('/stage', { choices, known });
      // The answer is empty if another song has been opened meanwhile.
      if (update.notes) {
        this.staging = { ...staging, loop: undefined, ...update } as Staging;
        this.staged = { choices, models: modelsKey(preset) };
        const text = update.notes.join('\n');
        if (!isSame(update.notes, staging?.notes)) tell('notes', text ? { text, kind: 'result' } : undefined);
        tell('stage');
      }
    } catch (error) {
      if (choices === this.choices) tellProblem('stage', error);
    }
    this.isAsking = false;
    this.isWaiting = choices !== this.choices;
    this.publish();
    if (this.isWaiting) await this.restage();
  }

  private publish(): void {
    this.composeShow();
    for (const listener of this.listeners) listener();
  }

  private composeShow(): void {
    const { staging, staged, preset, choices } = this;
    if (!staging || staged?.models !== modelsKey(preset)) return;
    const { width, height, safeArea, transparent, loop, assets, videoSize } = staging;
    const heardEdits = staged.choices.gridEdits;
    const follows = isSame(choices.gridEdits.slice(0, heardEdits.length), heardEdits);
    const newEdits = follows ? choices.gridEdits.slice(heardEdits.length) : [];
    // Intrinsics are in the video's pixels, not the preview's.
    const imageSize = preset.camera.imageSize ?? [videoSize.width, videoSize.height];
    const placeless = mapFiles({ ...preset, camera: { ...preset.camera, imageSize } }, () => 'file');
    const light = { preset: placeless, seed: choices.seed, width, height, safeArea, transparent, loop };
    const key = JSON.stringify([light, staging.scoreKey, newEdits, staging.assetsKey]);
    if (key !== this.showKey) this.show = { ...light, assets, score: newEdits.reduce(editBeatGrid, staging.score) };
    this.showKey = key;
  }
}
