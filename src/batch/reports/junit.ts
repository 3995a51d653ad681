import type { TrackResult } from '../manifest.js';
import { escaped } from './markup.js';

function testCase({ input, output, status, error, elapsedSeconds = 0 }: TrackResult): string {
  const message = escaped(error ?? '');
  const outcome = {
    rendered: '',
    skipped: '<skipped message="up to date"/>',
    pending: '<skipped message="the run stopped before it"/>',
    failed: `<failure message="${message}">${message}</failure>`,
  }[status];
  const attributes = `name="${escaped(output)}" classname="${escaped(input)}" time="${elapsedSeconds.toFixed(3)}"`;
  return `    <testcase ${attributes}>${outcome}</testcase>\n`;
}

/** One test case for each video of a run. */
export function junitReport(name: string, tracks: readonly TrackResult[], elapsedSeconds: number): string {
  const count = (...statuses: string[]): number => tracks.filter(({ status }) => statuses.includes(status)).length;
  const totals = `name="${escaped(name)}" tests="${tracks.length}" failures="${count('failed')}" errors="0" time="${elapsedSeconds.toFixed(3)}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite ${totals} skipped="${count('skipped', 'pending')}">
${tracks.map(testCase).join('')}  </testsuite>
</testsuites>
`;
}
