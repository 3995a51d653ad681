/** Lets a few in at a time, the lowest rank first. Entering gives the way to leave, which may be called again. */
export type Gate = (rank: number, weight?: number) => Promise<() => void>;

/**
 * Those inside weigh no more than `width` together, unless there is only one. It is asked each time, since a queue's
 * capacity follows its workers.
 */
export function createGate(width: () => number): Gate {
  const waiting: { rank: number; weight: number; enter(): void }[] = [];
  const inside = new Set<unknown>();
  let load = 0;

  function admit(): void {
    while (waiting.length > 0 && (inside.size === 0 || load + waiting[0].weight <= width())) waiting.shift()?.enter();
  }

  return (rank, weight = 1) =>
    new Promise((entered) => {
      const leave = (): void => {
        if (!inside.delete(leave)) return;
        load -= weight;
        admit();
      };
      const enter = (): void => {
        inside.add(leave);
        load += weight;
        entered(leave);
      };
      waiting.splice(waiting.findLastIndex((other) => other.rank <= rank) + 1, 0, { rank, weight, enter });
      admit();
    });
}
