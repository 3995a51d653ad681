import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { posix } from 'node:path';
import type { Size } from '../maths/pinhole.js';

const BASE_BYTES_PER_JOB = 260 * 2 ** 20;
/** GL's buffers, the finishing passes and the encoder's reference frames together. */
const BYTES_PER_PIXEL = 70;

function readOrNothing(path: string): string {
  try {
    return readFileSync(path, 'utf8').trim();
  } catch {
    return '';
  }
}

/** The cores' worth of time that a container allows. Node 20 counts only the cores that are visible. */
export function cpuQuota(read: (path: string) => string = readOrNothing): number {
  const quotas = [`${read('/sys/fs/cgroup/cpu/cpu.cfs_quota_us')} ${read('/sys/fs/cgroup/cpu/cpu.cfs_period_us')}`];
  for (let group = /^0::(\/.*)$/m.exec(read('/proc/self/cgroup'))?.[1] ?? '/'; ; group = posix.dirname(group)) {
    quotas.push(read(posix.join('/sys/fs/cgroup', group, 'cpu.max')));
    if (group === '/') break;
  }
  const cores = quotas.map((text) => text.split(' ').map(Number)).map(([time, period]) => time / period);
  return Math.min(...cores.filter((count) => count > 0));
}

export function jobsWithin({ width, height }: Size, cores: number, memoryBytes: number): number {
  const affordable = (memoryBytes - BASE_BYTES_PER_JOB) / (BASE_BYTES_PER_JOB + width * height * BYTES_PER_PIXEL);
  return Math.max(1, Math.min(Math.ceil(cores), Math.floor(affordable)));
}

/** One drawing process per core, as far as memory allows, within a container's limits. */
export function defaultJobs(size: Size = { width: 1920, height: 1080 }): number {
  const memoryBytes = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return jobsWithin(size, Math.min(availableParallelism(), cpuQuota()), memoryBytes);
}
