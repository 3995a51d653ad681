import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError, JobError } from '../errors.js';
import { type Claim, checkOutputs, type OutputRules, partialPathIn, wasTakenMeanwhile } from '../system/output-file.js';
import { FRAME_NUMBER } from '../video/containers.js';

/** The path of one picture. Numbers start at 1, as editors expect. */
function picturePath(pattern: string, number: number): string {
  const name = basename(pattern).replace(FRAME_NUMBER, (_, digits = '0') =>
    String(number).padStart(Number(digits), '0'),
  );
  return join(dirname(pattern), name);
}

async function existingPictures(pattern: string): Promise<string[]> {
  const numberStart = basename(pattern).search(FRAME_NUMBER);
  const names = await readdir(dirname(pattern)).catch(() => []);
  return names
    .filter((name) => name === basename(picturePath(pattern, Number(/^\d+/.exec(name.slice(numberStart))?.[0] ?? 0))))
    .map((name) => join(dirname(pattern), name));
}

/** A sequence is replaced as a whole, since pictures left from a longer one would be played as part of it. */
export async function checkSequenceOutput(pattern: string, rules: OutputRules): Promise<Claim> {
  const existing = await existingPictures(pattern);
  if (
    existing.length > 0 &&
    !rules.force &&
    !(await rules.confirmReplace?.(`the ${existing.length} pictures of ${pattern}`))
  ) {
    throw new InputError(`Cannot write ${pattern}: ${existing[0]} exists. Add --force to replace the sequence.`);
  }
  const force = rules.force || existing.length > 0;
  const [{ replaces }] = await checkOutputs([picturePath(pattern, 1), ...existing], { ...rules, force });
  return { path: pattern, replaces };
}

/** Lets `write` fill a hidden folder with `0.png` and on, and gives them their names once all are there. */
export async function writeSequence(
  { path: pattern, replaces }: Claim,
  frameCount: number,
  write: (folder: string) => Promise<void>,
): Promise<void> {
  const folder = partialPathIn(dirname(pattern));
  try {
    await mkdir(folder, { recursive: true });
    await write(folder);
    const written = (await readdir(folder)).length;
    if (written !== frameCount)
      throw new JobError(`Only ${written} of ${frameCount} pictures came out. Check the free disk space.`);
    if (await wasTakenMeanwhile({ path: picturePath(pattern, 1), replaces }))
      throw new JobError(`Something else wrote ${pattern} meanwhile, and it is kept.`);
    for (const path of await existingPictures(pattern)) await rm(path);
    for (let index = 0; index < frameCount; index++)
      await rename(join(folder, `${index}.png`), picturePath(pattern, index + 1));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
