import type { Progress } from '../jobs/progress.js';
import type { RenderProgress } from './session.js';

export interface VideoMeter {
  onProgress(progress: Progress): void;
  finish(): void;
}

/** Adds up the progress of videos that are made side by side. Call the result for each, with its weight. */
export function createMeter(
  videoCount: number,
  totalWeight: number,
  report: (progress: RenderProgress) => void,
): (weight: number) => VideoMeter {
  const startedAt = performance.now();
  let [videosDone, framesDrawn, weightDone, weightDrawn] = [0, 0, 0, 0];

  function tell(): void {
    const seconds = (performance.now() - startedAt) / 1000;
    const share = videosDone === videoCount ? 1 : Math.min(1, weightDone / totalWeight);
    // Work that was resumed or given up is done, but says nothing about speed.
    const etaSeconds = weightDrawn > 0 ? ((1 - share) * totalWeight * seconds) / weightDrawn : undefined;
    report({ stage: 'render', videosDone, videoCount, share, fps: framesDrawn && framesDrawn / seconds, etaSeconds });
  }

  tell();
  return (weight) => {
    let counted: number | undefined;
    return {
      onProgress(progress) {
        if (progress.stage !== 'draw') return;
        const gain = (progress.framesDone / progress.frameCount) * weight - (counted ?? 0);
        if (counted !== undefined) [framesDrawn, weightDrawn] = [framesDrawn + 1, weightDrawn + gain];
        counted = (counted ?? 0) + gain;
        weightDone += gain;
        tell();
      },
      finish() {
        weightDone += Math.max(0, weight - (counted ?? 0));
        videosDone++;
        tell();
      },
    };
  };
}
