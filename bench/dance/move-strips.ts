// Writes docs/moves.md, with a strip of frames for each move, drawn by the product. Build first.
// npx tsx bench/dance/move-strips.ts
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createCanvas, ImageData } from '@napi-rs/canvas';
import { loadPreset } from '../../src/assets/preset-file.js';
import { createDance, type DancedMove } from '../../src/dance/dance.js';
import { libraryMoves } from '../../src/dance/moves/library.js';
import type { Move } from '../../src/dance/moves/move-format.js';
import { createPose } from '../../src/dance/skeleton.js';
import type { Production } from '../../src/jobs/drawer-protocol.js';
import { createStudio, using } from '../../src/jobs/studio.js';
import type { Score } from '../../src/score/score.js';
import { packageFile } from '../../src/system/package-files.js';
import { PLAIN_SAFE_AREA } from '../../src/video/targets.js';
import { steadyScore } from './steady-score.js';

const BPM = 116;
const [WIDTH, HEIGHT] = [144, 168];
const [FRONT_FRAMES, SIDE_FRAMES] = [8, 4];
/** Frames are drawn larger and scaled down, so that fingers survive. */
const OVERSAMPLING = 2;
const VIEWS = { front: [0, 1.5, 9], side: [9, 1.5, 0] };

const INTRODUCTION = `# Moves

The built-in moves. Each strip shows eight frames from the front, then four from the side. [The dance](dance.md) says
how to choose moves and how to write your own. \`npx tsx bench/dance/move-strips.ts\` makes this page.
`;

const moves = Object.entries(libraryMoves());

/** One long show in which every move, however it is usually cued, takes its turn. */
async function productionFor(view: keyof typeof VIEWS, score: Score): Promise<Production> {
  const customMoves = Object.fromEntries(
    moves.map(([name, move]) => [name, { ...move, cue: undefined, styles: [], energy: 0.8 }]),
  );
  const { preset } = await loadPreset(
    { preset: {} },
    {
      stage: { kind: 'plain', background: { color: '#3b3470' }, glow: 0 },
      camera: {
        mode: 'keyframes',
        keyframes: [{ at: 0, position: VIEWS[view], lookAt: [0, 1.17, 0], fovDegrees: 13.8 }],
      },
      dance: { customMoves, moves: Object.keys(customMoves) },
      confetti: { mode: 'off' },
      prop: { appears: 'never' },
      text: { visible: false },
    },
  );
  const size = { width: WIDTH * OVERSAMPLING, height: HEIGHT * OVERSAMPLING };
  const show = { score, preset, seed: 1, assets: { characters: [] }, safeArea: PLAIN_SAFE_AREA, transparent: false };
  return { key: view, show: { ...show, ...size }, quality: 'standard' };
}

/** The counts to show: every count of a long move, every half count of a short one. */
function countsOf({ counts, mirror, cue, chest = [] }: Move, view: keyof typeof VIEWS): number[] {
  const length = counts * (mirror ? 2 : 1);
  // Half counts would always catch a fast shake on the same side.
  const step = chest.length > 2 * counts ? 0.75 : 0.5;
  if (view === 'front') return Array.from({ length: FRONT_FRAMES }, (_, frame) => frame * (length > 4 ? 1 : step));
  return Array.from({ length: SIDE_FRAMES }, (_, frame) => (cue === 'drop' ? 2 : 0) + frame * (length > 2 ? 1 : 0.5));
}

function entryOf([name, { about, styles, cue, energy }]: [string, Move]): string {
  const use = cue ? `Cue: ${cue}.` : `Styles: ${styles.join(', ')}. Energy: ${energy}.`;
  return `\n## ${name}\n\n${about}. ${use}\n\n![${name}](moves/${name}.webp)\n`;
}

const score = steadyScore(BPM, 14 * moves.length);
const strips = moves.map(() => createCanvas(WIDTH * (FRONT_FRAMES + SIDE_FRAMES), HEIGHT));
const frame = createCanvas(WIDTH * OVERSAMPLING, HEIGHT * OVERSAMPLING);
await using(createStudio(1), async (studio) => {
  for (const view of ['front', 'side'] as const) {
    const production = await productionFor(view, score);
    const dance = createDance(score, production.show.preset.dance, production.show.seed);
    // Of a move and its mirror image, the one that does not turn its back on the side camera.
    const facing = ({ start }: DancedMove): number => dance.poseAt(0, start + 1, createPose()).rotations[0].y;
    const danced = dance.moves.slice(2, -2).sort((a, b) => Math.round(4 * facing(b)) - Math.round(4 * facing(a)));
    for (const [index, [name, move]] of moves.entries()) {
      const turn = danced.find((each) => each.name === name);
      if (!turn) throw new Error(`${name} never had its turn: make the score longer.`);
      for (const [column, count] of countsOf(move, view).entries()) {
        const pixels = await studio.drawStill(production, turn.start + (count * 60) / BPM);
        frame
          .getContext('2d')
          .putImageData(new ImageData(new Uint8ClampedArray(pixels), frame.width, frame.height), 0, 0);
        const left = WIDTH * (column + (view === 'side' ? FRONT_FRAMES : 0));
        strips[index].getContext('2d').drawImage(frame, left, 0, WIDTH, HEIGHT);
      }
    }
  }
});
rmSync(packageFile('docs/moves'), { recursive: true, force: true });
mkdirSync(packageFile('docs/moves'), { recursive: true });
for (const [index, [name]] of moves.entries()) {
  writeFileSync(packageFile(`docs/moves/${name}.webp`), await strips[index].encode('webp', 62));
}
writeFileSync(packageFile('docs/moves.md'), INTRODUCTION + moves.map(entryOf).join(''));
