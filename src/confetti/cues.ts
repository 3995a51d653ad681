/** The director's call for confetti. */
export interface ConfettiCue {
  /** Cannons fire once, at `start`; rain falls from `start` to `end`. */
  kind: 'cannons' | 'rain';
  start: number;
  end: number;
  /** 0 to 1. */
  strength: number;
}
