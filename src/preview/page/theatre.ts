import type { Performance } from '../../show/performance.js';
import type { Span } from '../../show/show.js';
import { formatTime, frameAt, frameSeconds, parseTime } from '../../video/timing.js';
import { byId, fill } from './dom.js';
import { FreeCamera } from './free-camera.js';
import { tell, tellProblem } from './messages.js';
import { createPicture } from './picture.js';
import { Player } from './player.js';
import type { Store } from './store.js';
import { createTimeline } from './timeline.js';
import { viewOf, type Walker, walkerAt } from './walking.js';

/** The picture, the sound and the timeline, kept together. It does no work while nothing changes. */
export interface Theatre {
  player: Player;
  camera: FreeCamera;
  /** The one on screen. */
  performance?: Performance;
  keepView(): void;
}

/** Tells the controls the palette of the moment, and whether there is anything on stage to deform. */
function showCues({ show: { preset }, plan }: Performance, seconds: number): void {
  const isNow = ({ start, end }: Span): boolean => seconds >= start && seconds < end;
  for (const [role, color] of Object.entries(plan.looks.find(isNow)?.palette ?? {})) {
    byId('fields').style.setProperty(`--palette-${role}`, color);
  }
  const onStage = { cast: preset.cast.visible, prop: plan.visits.some(isNow) };
  const { targets } = preset.deformers;
  byId('unseen').hidden = targets.length === 0 || targets.some((target) => onStage[target]);
}

export function createTheatre(store: Store, kernel: WebAssembly.Module): Theatre {
  const [canvas, time, endless] = [
    byId<HTMLCanvasElement>('picture'),
    byId<HTMLInputElement>('time'),
    byId<HTMLInputElement>('endless'),
  ];
  const paint = createPicture(canvas, kernel);
  const player = new Player(wake);
  const camera = new FreeCamera(canvas, showCamera, wake);
  const updateTimeline = createTimeline((seconds) => player.seek(seconds), wake);
  const theatre: Theatre = { player, camera, keepView };
  let isAwake = false;
  let shownSongSeconds = 0;

  function wake(): void {
    if (isAwake) return;
    isAwake = true;
    byId('screen').ariaBusy = 'true';
    requestAnimationFrame(() => {
      camera.advance(performance.now());
      try {
        draw();
        tell('picture');
      } catch (error) {
        tellProblem('picture', error);
      }
      isAwake = false;
      byId('screen').ariaBusy = `${store.isWaiting}`;
      if (player.isPlaying || camera.isMoving) wake();
    });
  }

  function draw(): void {
    const { show, staging } = store;
    if (!show || !staging) return;
    const mayBeEndless = show.preset.confetti.mode === 'fountain' && !show.loop;
    const isEndless = mayBeEndless && endless.checked;
    player.setEndless(isEndless);
    player.loop = show.loop;
    const now = player.read();
    // Only the video's own frames are shown.
    const onFrame = (at: number): number => frameSeconds(frameAt(at, staging.rate), staging.rate);
    const seconds = onFrame(now.seconds);
    shownSongSeconds = onFrame(now.songSeconds);
    theatre.performance = paint({ show, quality: staging.quality, isEndless, seconds, view: camera.view });
    updateTimeline(theatre.performance, staging.excerpt, now.songSeconds);
    showCues(theatre.performance, shownSongSeconds);
    fill(time, formatTime(seconds, 2));
    byId('play').ariaLabel = player.isPlaying ? 'Pause' : 'Play';
    byId('free-camera').ariaPressed = `${Boolean(camera.view)}`;
    byId('camera-help').hidden = !camera.view;
    byId('endless-label').hidden = !mayBeEndless;
  }

  function showCamera(): Walker | undefined {
    const shown = theatre.performance;
    return shown && walkerAt(shown.momentAt(shownSongSeconds).camera, shown.show);
  }

  function keepView(): void {
    const standing = showCamera();
    if (!standing) return;
    const at = Math.round(shownSongSeconds * 1000) / 1000;
    const others = store.preset.camera.keyframes.filter((key) => Math.abs(key.at - at) > 0.002);
    const keyframes = [...others, { at, ...(camera.view ?? viewOf(standing)) }].sort((a, b) => a.at - b.at);
    try {
      store.setFields({ 'camera.keyframes': keyframes, 'camera.mode': 'keyframes' });
      camera.setOn(false);
      const count = keyframes.length > 1 ? `${keyframes.length} key frames` : 'this key frame alone';
      tell('view', { kind: 'remark', text: `View kept at ${formatTime(at, 2)}. The camera now follows ${count}.` });
    } catch (error) {
      tellProblem('view', error);
    }
  }

  time.onchange = () => {
    player.seek(parseTime(time.value) ?? player.read().songSeconds);
    time.blur();
  };
  endless.onchange = wake;
  byId('play').onclick = () => player.toggle();
  byId('free-camera').onclick = () => camera.setOn(!camera.view);
  byId('keep-view').onclick = keepView;
  store.onChange(() => {
    const { staging } = store;
    if (staging) player.load(`/sound/${staging.songId}`, staging.score.durationSeconds);
    byId('duration').textContent = staging ? `/ ${formatTime(staging.score.durationSeconds, 0)}` : '';
    wake();
  });
  return theatre;
}
