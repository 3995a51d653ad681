/** Lets a few in at a time, the lowest rank first. Entering gives the way to leave, which may be called again. */
export type Gate = (rank: number) => Promise<() => void>;

/** `width` is asked each time, since a queue's capacity follows its workers. */
export function createGate(width: () => number): Gate {
  const waiting: { rank: number; enter(): void }[] = [];
  const inside = new Set<unknown>();

  function admit(): void {
    while (waiting.length > 0 && inside.size < Math.max(1, width())) waiting.shift()?.enter();
  }

  return (rank) =>
    new Promise((entered) => {
      const leave = (): void => {
        if (inside.delete(leave)) admit();
      };
      const enter = (): void => {
        inside.add(leave);
        entered(leave);
      };
      waiting.splice(waiting.findLastIndex((other) => other.rank <= rank) + 1, 0, { rank, enter });
      admit();
    });
}
