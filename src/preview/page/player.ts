import { clamp } from '../../maths/scalar.js';
import type { Span } from '../../show/show.js';
import { tellProblem } from './messages.js';

/** So that the last time that can be reached is within the last frame. */
const END_MARGIN_SECONDS = 0.001;

/** The sound, which is also the picture's clock. */
export class Player {
  /** Play only this stretch, round and round. */
  loop?: Span;
  private readonly sound = new Audio();
  private durationSeconds = 0;
  private songSeconds = 0;
  /** How often the song has been played through, where it is endless. */
  private laps = 0;

  constructor(private readonly onChange: () => void) {
    for (const name of ['play', 'pause']) this.sound.addEventListener(name, onChange);
    // A hidden page draws no frames, but must still count laps.
    this.sound.addEventListener('timeupdate', () => this.read());
    this.sound.addEventListener('ended', () => this.reachEnd());
  }

  get isPlaying(): boolean {
    return !this.sound.paused;
  }

  load(url: string, durationSeconds: number): void {
    if (this.sound.src.endsWith(url)) return;
    this.sound.src = url;
    this.durationSeconds = durationSeconds;
    this.seek(0);
  }

  setEndless(isEndless: boolean): void {
    this.sound.loop = isEndless;
    if (!isEndless) this.laps = 0;
  }

  /** The time within the song, and the time since its first start. */
  read(): { songSeconds: number; seconds: number } {
    if (this.isPlaying) {
      const now = Math.min(this.sound.currentTime, this.durationSeconds - END_MARGIN_SECONDS);
      if (this.sound.loop && now < this.songSeconds - 0.05) this.laps++;
      this.songSeconds = now;
      if (this.loop && (now >= this.loop.end || now < this.loop.start - 0.05)) this.seek(this.loop.start);
    }
    return { songSeconds: this.songSeconds, seconds: this.laps * this.durationSeconds + this.songSeconds };
  }

  seek(seconds: number): void {
    this.songSeconds = clamp(seconds, 0, Math.max(0, this.durationSeconds - END_MARGIN_SECONDS));
    this.sound.currentTime = this.songSeconds;
    this.laps = 0;
    this.onChange();
  }

  toggle(): void {
    this.read();
    if (this.isPlaying) {
      this.sound.pause();
      return;
    }
    if (!this.sound.loop && this.songSeconds >= this.durationSeconds - 2 * END_MARGIN_SECONDS) this.seek(0);
    // Pausing before the sound has started is no fault.
    this.sound.play().catch((error) => error.name === 'AbortError' || tellProblem('sound', error));
  }

  private reachEnd(): void {
    this.seek(this.loop?.start ?? this.durationSeconds);
    if (this.loop) this.toggle();
  }
}
