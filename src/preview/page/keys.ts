import { frameAt, frameSeconds } from '../../video/timing.js';
import type { Store } from './store.js';
import type { Theatre } from './theatre.js';

const LEAP_SECONDS = 5;
/** A mark this near is the one that the playhead stands on. */
const NEAR_SECONDS = 0.05;
/** While the song plays, going back must get past the mark that has only just gone by. */
const JUST_PASSED_SECONDS = 0.4;

/** A control that was used with the mouse gives the keyboard back, so that Space goes on meaning play. */
function releaseAfterPointer(): void {
  let usedPointer = false;
  for (const name of ['pointerdown', 'keydown']) {
    addEventListener(name, () => (usedPointer = name === 'pointerdown'), { capture: true });
  }
  const kinds = { click: 'button, summary, [type=checkbox], [type=range]', change: 'select, [type=color]' };
  for (const [name, selector] of Object.entries(kinds)) {
    addEventListener(name, () => {
      const focused = document.activeElement as HTMLElement | null;
      if (usedPointer && focused?.matches(selector)) focused.blur();
    });
  }
}

export function bindKeys(store: Store, theatre: Theatre): void {
  const { player, camera } = theatre;
  const now = (): number => player.read().songSeconds;

  function jump(marks: number[], direction: number): void {
    const behind = now() - (player.isPlaying ? JUST_PASSED_SECONDS : NEAR_SECONDS);
    const mark = direction > 0 ? marks.find((at) => at > now() + NEAR_SECONDS) : marks.findLast((at) => at < behind);
    player.seek(mark ?? direction * Infinity);
  }

  function byBeat(direction: number, { shiftKey }: KeyboardEvent): void {
    if (shiftKey) player.seek(now() + direction * LEAP_SECONDS);
    else jump(theatre.performance?.clock.beats.map(({ seconds }) => seconds) ?? [], direction);
  }

  function byFrame(direction: number): void {
    const rate = store.staging?.rate;
    if (rate) player.seek(frameSeconds(frameAt(now(), rate) + direction, rate));
  }

  const bySection = (direction: number): void =>
    jump(store.show?.score.sections.map(({ start }) => start) ?? [], direction);
  const actions = new Map<string, (event: KeyboardEvent) => unknown>([
    [' ', ({ repeat }) => repeat || player.toggle()],
    ['arrowleft', (event) => byBeat(-1, event)],
    ['arrowright', (event) => byBeat(1, event)],
    ['arrowup', () => bySection(-1)],
    ['arrowdown', () => bySection(1)],
    [',', () => byFrame(-1)],
    ['.', () => byFrame(1)],
    ['home', () => player.seek(0)],
    ['end', () => player.seek(Infinity)],
    ['f', () => camera.setOn(!camera.view)],
    ['escape', () => camera.setOn(false)],
    ['k', () => theatre.keepView()],
  ]);

  releaseAfterPointer();
  addEventListener('keydown', (event) => {
    const owners = `input, select, textarea, dialog${event.key === ' ' ? ', button, summary' : ''}`;
    if (event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest(owners)) return;
    const action = camera.onKey(event) ? () => {} : actions.get(event.key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    action(event);
  });
}
