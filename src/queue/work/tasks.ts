import { randomBytes } from 'node:crypto';
import { listen } from '../../audio/listen.js';
import { takePoster } from '../../batch/poster.js';
import { InputError } from '../../errors.js';
import type { Production } from '../../jobs/drawer-protocol.js';
import type { Studio } from '../../jobs/studio.js';
import { openWorkFolder, type WorkFolder } from '../../jobs/work-folder.js';
import { validate } from '../../show/validate.js';
import { mux } from '../../video/mux.js';
import { encodeSoundtrack } from '../../video/soundtrack.js';
import { verifyVideo } from '../../video/verify.js';
import { checkPiece, checkSelfContained } from '../media-checks.js';
import { getData, getFile, MissingParcels, putData, putFile } from '../parcels.js';
import { chartSchema, productionSchema } from '../payloads.js';
import { AUDIO_PATH_MARK, type Delivery, type Parcel, type Task, type TaskOf } from '../protocol.js';
import type { Store } from '../stores/store.js';

/** One attempt at one job. */
export interface Attempt {
  id: string;
  signal: AbortSignal;
  onFrame(): void;
}

export type Workshop = (task: Exclude<Task, TaskOf<'cancelled'>>, attempt: Attempt) => Promise<Delivery>;

type Context = Attempt & { folder: WorkFolder };

const PRODUCTIONS_HELD = 3;

export const inJob = (field: string): string => `In the job, "${field}"`;

/** Does tasks, each in a work folder of its own, where every file has a name of this side's making. */
export function createWorkshop(store: Store, studio: Studio): Workshop {
  const productions = new Map<string, Production>();
  const fetchFile = (name: string, parcel: Parcel, { folder, signal }: Context): Promise<string> =>
    folder.make(name, (path) => getFile(store, parcel, path, signal));
  const deliver = async (path: string, { id, signal }: Context): Promise<Delivery> => ({
    parcel: await putFile(store, id, path, signal),
  });

  async function fetchAudio(parcel: Parcel, context: Context): Promise<string> {
    const path = await fetchFile('audio', parcel, context);
    await checkSelfContained(path, context.signal);
    return path;
  }

  /** Known by the hash of its bytes, not by what it calls itself, so that no job can stand in for another's. */
  async function fetchProduction(parcel: Parcel, signal: AbortSignal): Promise<Production> {
    const production = productions.get(parcel.hash) ?? {
      ...validate(productionSchema, await getData(store, parcel, signal), inJob),
      key: parcel.hash,
    };
    productions.set(parcel.hash, production);
    if (productions.size > PRODUCTIONS_HELD) productions.delete(productions.keys().next().value as string);
    return production;
  }

  async function draw(task: TaskOf<'segment'>, context: Context): Promise<Delivery> {
    const { segment, encoderFingerprint } = task;
    const { signal, onFrame, folder } = context;
    const { show, ...rest } = await fetchProduction(task.production, signal);
    const chart = validate(chartSchema, await getData(store, task.chart, signal), inJob);
    const production = { ...rest, show: { ...show, score: { ...show.score, chart } } };
    const make = (path: string): Promise<void> =>
      studio.makeSegment({ production, segment, encoderFingerprint }, path, { signal, onFrame });
    return deliver(await folder.make('segment', make), context);
  }

  async function analyse({ audio, bpm }: TaskOf<'listen'>, context: Context): Promise<Delivery> {
    const notes: string[] = [];
    const hearing = await fetchAudio(audio, context)
      .then((path) => {
        const onNote = (note: string): unknown =>
          note.includes(path) && notes.push(note.replaceAll(path, AUDIO_PATH_MARK));
        return listen(path, { bpm, signal: context.signal, onNote });
      })
      .catch((error) => (error instanceof InputError ? undefined : Promise.reject(error)));
    return { parcel: await putData(store, context.id, { hearing, notes }) };
  }

  async function encodeSound({ audio, sound }: TaskOf<'sound'>, context: Context): Promise<Delivery> {
    const sourcePath = await fetchAudio(audio, context);
    const make = (path: string): Promise<void> => encodeSoundtrack({ ...sound, sourcePath }, path, context.signal);
    return deliver(await context.folder.make('sound', make), context);
  }

  async function join(task: TaskOf<'join'>, context: Context): Promise<Delivery> {
    const { signal, folder } = context;
    const missing: string[] = [];
    async function fetchPiece(name: string, parcel: Parcel): Promise<string> {
      try {
        const path = await fetchFile(name, parcel, context);
        await checkPiece(path);
        return path;
      } catch (error) {
        if (!(error instanceof MissingParcels)) throw error;
        missing.push(parcel.name);
        return '';
      }
    }
    const segments = [];
    for (const { parcel, ...range } of task.segments) {
      segments.push({ ...range, path: await fetchPiece(`segment-${range.firstFrame}`, parcel) });
    }
    const job = {
      ...task.joining,
      segments,
      soundtrackPath: task.soundtrack && (await fetchPiece('sound', task.soundtrack)),
    };
    if (missing.length > 0) throw new MissingParcels(missing);
    const path = await folder.make('video', (to) => mux(job, to, signal));
    await verifyVideo(path, task.expected, signal);
    const poster = await takePoster(path, task.posterSeconds, signal);
    return { ...(await deliver(path, context)), poster: poster.toString('base64') };
  }

  return async (task, attempt) => {
    const context = { ...attempt, folder: await openWorkFolder(randomBytes(16).toString('hex')) };
    try {
      if (task.kind === 'segment') return await draw(task, context);
      if (task.kind === 'listen') return await analyse(task, context);
      return await (task.kind === 'sound' ? encodeSound(task, context) : join(task, context));
    } finally {
      await context.folder.remove();
    }
  };
}
