import type { Triple, View } from '../../maths/pinhole.js';
import { onDrag } from './dom.js';
import { turned, viewOf, type Walker, walked, zoomed } from './walking.js';

const METRES_PER_SECOND = 2;
const RUNNING_FACTOR = 3;
/** By place on the keyboard, so that they lie together in every layout. */
const STEPS = new Map<string, Triple>([
  ['KeyW', [0, 0, 1]],
  ['KeyS', [0, 0, -1]],
  ['KeyA', [-1, 0, 0]],
  ['KeyD', [1, 0, 0]],
  ['KeyQ', [0, -1, 0]],
  ['KeyE', [0, 1, 0]],
]);

/** A camera moved with the mouse and the keyboard. It sets out from wherever the show's camera is. */
export class FreeCamera {
  /** Missing while the show's camera is in use. A new object after each move. */
  view?: View;
  private walker?: Walker;
  private readonly held = new Set<Triple>();
  private isRunning = false;
  private steppedAt = 0;

  constructor(
    surface: HTMLElement,
    private readonly showCamera: () => Walker | undefined,
    private readonly onChange: () => void,
  ) {
    onDrag(surface, (now, before) => {
      const [right, down] = [now.clientX - before.clientX, now.clientY - before.clientY];
      if (right === 0 && down === 0) return;
      this.move((walker) => {
        const perPixel = (walker.fovDegrees * Math.PI) / 180 / Math.min(surface.clientWidth, surface.clientHeight);
        return turned(walker, right * perPixel, -down * perPixel);
      });
    });
    const onWheel = (event: WheelEvent): void => {
      if (!this.walker) return;
      event.preventDefault();
      this.move((walker) => zoomed(walker, Math.exp(event.deltaY / 1000)));
    };
    surface.addEventListener('wheel', onWheel, { passive: false });
    addEventListener('keyup', (event) => this.onKey(event));
    addEventListener('blur', () => this.held.clear());
  }

  get isMoving(): boolean {
    return this.held.size > 0;
  }

  setOn(isOn: boolean): void {
    this.held.clear();
    this.move((walker) => (isOn ? walker : undefined));
  }

  /** Says whether the key is one that walks. */
  onKey({ code, type, shiftKey, timeStamp }: KeyboardEvent): boolean {
    const step = STEPS.get(code);
    // Distance follows how long a key was down, however few frames were drawn meanwhile.
    this.advance(timeStamp);
    this.isRunning = shiftKey;
    if (!step) return false;
    if (type === 'keyup') this.held.delete(step);
    else this.held.add(step);
    this.onChange();
    return true;
  }

  advance(nowMilliseconds: number): void {
    const seconds = Math.max(0, nowMilliseconds - this.steppedAt) / 1000;
    this.steppedAt += seconds * 1000;
    const metres = seconds * METRES_PER_SECOND * (this.isRunning ? RUNNING_FACTOR : 1);
    for (const [right, up, ahead] of this.held) {
      this.move((walker) => walked(walker, [right * metres, up * metres, ahead * metres]));
    }
  }

  private move(change: (walker: Walker) => Walker | undefined): void {
    const from = this.walker ?? this.showCamera();
    this.walker = from && change(from);
    this.view = this.walker && viewOf(this.walker);
    this.onChange();
  }
}
