import { clamp } from '../../maths/scalar.js';
import type { Performance } from '../../show/performance.js';
import type { Span } from '../../show/show.js';
import { formatTime } from '../../video/timing.js';
import { byId, onDrag } from './dom.js';
import { drawLanes } from './lanes.js';

const SHORTEST_VIEW_SECONDS = 2;

export type Timeline = (performance: Performance, excerpt: Span, seconds: number) => void;

/** Scrubs and zooms. The function it gives brings it up to date, and redraws the lanes only if they have changed. */
export function createTimeline(onSeek: (seconds: number) => void, onChange: () => void): Timeline {
  const [element, canvas] = [byId('timeline'), byId<HTMLCanvasElement>('lanes')];
  let durationSeconds = 0;
  let view: Span = { start: 0, end: 0 };
  let drawn: unknown[] = [];
  let lastSeconds = 0;

  const shareAt = ({ clientX }: MouseEvent): number =>
    clamp((clientX - element.getBoundingClientRect().left) / element.clientWidth);

  function lookAt(start: number, length: number): void {
    const within = clamp(start, 0, durationSeconds - length);
    view = { start: within, end: within + length };
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const before = view.end - view.start;
    const length = clamp(before * Math.exp(event.deltaY / 400), SHORTEST_VIEW_SECONDS, durationSeconds);
    lookAt(view.start + shareAt(event) * (before - length) + (event.deltaX / element.clientWidth) * length, length);
    onChange();
  }

  onDrag(element, (event) => onSeek(view.start + shareAt(event) * (view.end - view.start)));
  element.addEventListener('wheel', onWheel, { passive: false });
  new ResizeObserver(onChange).observe(element);

  return (performance, excerpt, seconds) => {
    if (durationSeconds !== performance.show.score.durationSeconds) {
      durationSeconds = performance.show.score.durationSeconds;
      lookAt(0, durationSeconds);
      element.ariaValueMax = `${durationSeconds}`;
    }
    const length = view.end - view.start;
    if (seconds !== lastSeconds && (seconds < view.start || seconds > view.end)) lookAt(seconds - length / 10, length);
    lastSeconds = seconds;
    const wanted = [performance, view, excerpt.start, excerpt.end, element.clientWidth, devicePixelRatio];
    if (wanted.some((part, at) => part !== drawn[at])) drawLanes(canvas, performance, view, excerpt);
    drawn = wanted;
    byId('playhead').style.left = `${(100 * (seconds - view.start)) / length}%`;
    Object.assign(element, { ariaValueNow: seconds.toFixed(3), ariaValueText: formatTime(seconds) });
  };
}
