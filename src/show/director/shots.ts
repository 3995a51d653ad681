import type { Random } from '../../maths/random.js';
import { lerp } from '../../maths/scalar.js';
import type { BeatClock } from '../../score/beat-clock.js';
import type { Section } from '../../score/score.js';
import type { Shot, ShotKind } from '../plan.js';
import type { Show, Span } from '../show.js';
import { framingOf, openingTravel, travelOf, zoomed } from './framings.js';
import { isPeak, SHORTEST_SHOT_SECONDS } from './staged-sections.js';

interface Brief {
  show: Show;
  clock: BeatClock;
  sections: Section[];
  visits: Span[];
  random: Random;
}

/** The title card is up for this long, over one shot. */
export const OPENING_SECONDS = 4.5;
const CLOSING_SECONDS = 4;
const LONGEST_PUSH_SECONDS = 10;

/** Most shots show the whole body: the dance is the subject. */
const CALM_DECK: ShotKind[] = ['full', 'medium', 'orbit', 'full', 'close', 'low', 'high'];
const PEAK_DECK: ShotKind[] = ['wide', 'low', 'orbit', 'full', 'medium', 'high', 'wide', 'close'];
const GUEST_DECK: ShotKind[] = ['guest', 'guest', 'full'];

/** The times at which a section's shots start: on bar lines, a power of two bars apart, sooner as energy rises. */
function cutsIn(section: Section, barSeconds: number[], { show }: Brief): number[] {
  const { start, end } = section;
  const bars = barSeconds.filter((seconds) => seconds > start + 0.1 && seconds < end - 0.1);
  const wantedSeconds = lerp(8, isPeak(section) ? 3 : 4, section.energy) / show.preset.camera.pace;
  const barsPerShot = 2 ** Math.max(0, Math.round(Math.log2((wantedSeconds * (bars.length + 1)) / (end - start))));
  const latest = Math.min(
    end - (section.kind === 'build' ? LONGEST_PUSH_SECONDS / 2 : Math.max(SHORTEST_SHOT_SECONDS, wantedSeconds / 2.5)),
    show.score.durationSeconds - CLOSING_SECONDS,
  );
  const cuts = [start];
  bars.forEach((seconds, index) => {
    const earliest = Math.max(OPENING_SECONDS, cuts[cuts.length - 1] + SHORTEST_SHOT_SECONDS);
    const endsOpening = start < OPENING_SECONDS && cuts.length === 1;
    if ((endsOpening || (index + 1) % barsPerShot === 0) && seconds >= earliest && seconds <= latest)
      cuts.push(seconds);
  });
  return cuts;
}

/** Deals every kind in a deck before any comes round again, and never the same one twice running. */
function createDealer(random: Random): (deck: ShotKind[], previous?: ShotKind) => ShotKind {
  const hands = new Map<ShotKind[], ShotKind[]>();
  return (deck, previous) => {
    const hand = hands.get(deck) ?? [];
    if (hand.every((kind) => kind === previous)) hand.push(...random.shuffle(deck));
    hands.set(deck, hand);
    return hand.splice(
      hand.findIndex((kind) => kind !== previous),
      1,
    )[0];
  };
}

export function planShots(brief: Brief): Shot[] {
  const { show, clock, sections, visits, random } = brief;
  if (show.loop)
    return [
      {
        ...sections[0],
        kind: 'full',
        from: framingOf('full'),
        to: framingOf('full'),
        crew: isPeak(sections[0]),
        kick: 0,
      },
    ];
  const barSeconds = clock.barStarts.map((beat) => clock.secondsAt(beat));
  const deal = createDealer(random);
  const shots: Shot[] = [];
  for (const section of sections) {
    const peak = isPeak(section);
    const visited = show.preset.prop.appears === 'guest' && visits.some(({ start }) => start === section.start);
    cutsIn(section, barSeconds, brief).forEach((start, index, cuts) => {
      const end = cuts[index + 1] ?? section.end;
      const previous = shots.at(-1);
      if (previous && start < OPENING_SECONDS && !peak && !visited) {
        previous.end = end;
        return;
      }
      const opener = index === 0 && (visited ? 'guest' : peak && 'wide');
      const kind = opener || deal(visited ? GUEST_DECK : peak ? PEAK_DECK : CALM_DECK, previous?.kind);
      // From the side the lead would be stacked on the crew, and sooner in a tight shot.
      const aside = !peak ? 1 : kind === 'medium' || kind === 'close' ? 0.2 : 0.45;
      const travel = travelOf(kind, shots.length % 2 ? aside : -aside, end - start, show, random);
      const shot: Shot = { start, end, kind, ...travel, crew: peak, kick: peak && index === 0 ? 1 : 0 };
      if (!previous) Object.assign(shot, { kind: 'full', crew: false, kick: 0 }, openingTravel(show));
      else if (end === show.score.durationSeconds)
        Object.assign(shot, { kind: 'wide', from: framingOf('full'), to: zoomed(framingOf('wide'), 1.1) });
      else if (section.kind === 'build' && end === section.end)
        Object.assign(shot, { kind: 'medium', from: zoomed(framingOf('full'), 1.3), to: framingOf('medium') });
      shots.push(shot);
    });
  }
  return shots;
}
