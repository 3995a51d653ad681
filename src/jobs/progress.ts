export type Progress =
  | { stage: 'download'; receivedBytes: number; totalBytes?: number }
  | { stage: 'listen' }
  | DrawProgress
  | { stage: 'join' };

export interface DrawProgress {
  stage: 'draw';
  framesDone: number;
  frameCount: number;
  /** Frames drawn a second, so far. */
  fps: number;
  /** Missing until there is a rate to go by. */
  etaSeconds?: number;
}

/** Counts frames as they are drawn. Those that an earlier run left are done, but say nothing about speed. */
export function countFrames(
  frameCount: number,
  resumedFrames: number,
  report?: (progress: Progress) => void,
): () => void {
  const startedAt = performance.now();
  let framesDone = resumedFrames;
  report?.({ stage: 'draw', framesDone, frameCount, fps: 0 });
  return () => {
    framesDone = Math.min(frameCount, framesDone + 1);
    const fps = (framesDone - resumedFrames) / ((performance.now() - startedAt) / 1000);
    report?.({ stage: 'draw', framesDone, frameCount, fps, etaSeconds: (frameCount - framesDone) / fps });
  };
}
