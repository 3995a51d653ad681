import { createRandom } from '../../maths/random.js';
import type { BeatClock } from '../../score/beat-clock.js';
import type { Plan } from '../plan.js';
import type { Show } from '../show.js';
import { planConfetti } from './confetti.js';
import { fiercenessOf, planLooks } from './looks.js';
import { planShots } from './shots.js';
import { stagedSections } from './staged-sections.js';
import { planVisits } from './visits.js';

/** Turns what the music does into what the video does. */
export function direct(show: Show, clock: BeatClock): Plan {
  const sections = stagedSections(show);
  const visits = planVisits(show, sections);
  const fierceness = fiercenessOf(show.score);
  return {
    fierceness,
    shots: planShots({ show, clock, sections, visits, random: createRandom(show.seed, 'shots') }),
    looks: planLooks(show, sections, fierceness),
    confetti: planConfetti(sections, clock),
    visits,
  };
}
