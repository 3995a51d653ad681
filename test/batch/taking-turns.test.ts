import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createGate } from '../../src/batch/gate.js';

test('an earlier track overtakes later ones that wait, and leaving twice frees one place', async () => {
  const gate = createGate(() => 1);
  const entered = [];
  const leaveFirst = await gate(0);
  for (const name of ['2a', '1a', '2b', '1b']) gate(Number(name[0])).then((leave) => entered.push({ name, leave }));
  leaveFirst();
  leaveFirst();
  for (let count = 1; count <= 4; count++) {
    await setImmediate();
    expect(entered).toHaveLength(count);
    entered.at(-1).leave();
  }
  expect(entered.map(({ name }) => name)).toEqual(['1a', '1b', '2a', '2b']);
});
