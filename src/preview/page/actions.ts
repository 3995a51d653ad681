import { formatTime } from '../../video/timing.js';
import { type CommandReply, MAX_SONG_MEGABYTES, type RenderState } from '../protocol.js';
import { byId } from './dom.js';
import { tell, tellProblem } from './messages.js';
import { askForName } from './naming.js';
import { ask } from './server-calls.js';
import type { Store } from './store.js';

const WHERE = 'in the folder where the preview was started';

function tellCommand({ session }: Store, lead: string, { command, beatsFile }: CommandReply): void {
  const sentences = [
    lead,
    beatsFile && `The edited beats are in ${beatsFile}.`,
    session.songKind === 'dropped' &&
      "A browser does not tell where a file lies, so add the song's folder to its name.",
  ];
  tell('action', { kind: 'result', text: sentences.filter(Boolean).join(' '), command });
}

/** Copy command, Save preset and Render. */
export function bindActions(store: Store): void {
  let presetName = 'my-look.json';
  let { choices: known } = store;
  store.onChange(() => {
    // A command that is on show no longer gives this picture.
    if (known !== store.choices) tell('action');
    known = store.choices;
  });
  byId('copy-command').onclick = async () => {
    try {
      const reply = await ask<CommandReply>('/command', { choices: store.choices });
      const lead = await navigator.clipboard.writeText(reply.command).then(
        () => 'Copied.',
        () => 'The browser would not copy it. Click the command, then copy.',
      );
      tellCommand(store, lead, reply);
    } catch (error) {
      tellProblem('action', error);
    }
  };
  byId('save-preset').onclick = () =>
    askForName<CommandReply & { saved: string }>({
      title: 'Save preset',
      hint: `A file that extends ${store.choices.look} and holds only your changes, ${WHERE}.`,
      verb: 'Save',
      suggestion: presetName,
      send: (naming) => ask('/save', { choices: store.choices, ...naming }),
      onDone(reply) {
        presetName = reply.saved;
        tellCommand(store, `Saved ${reply.saved}.`, reply);
      },
    });
  byId('start-render').onclick = () => {
    const { staging, session, choices } = store;
    if (!staging) return;
    const { videoSize, excerpt, transparent } = staging;
    const what = `${formatTime(excerpt.end - excerpt.start, 0)} at ${videoSize.width}×${videoSize.height}`;
    askForName({
      title: 'Render the video',
      hint: `${what}, ${WHERE}. The name may end in .mp4, .mov, .webm, .mkv or .gif.`,
      verb: 'Render',
      suggestion: `${session.songName}${choices.target ? `-${choices.target}` : ''}.${transparent ? 'mov' : 'mp4'}`,
      send: (naming) => ask('/render', { choices: store.choices, ...naming }),
      onDone: () => tell('action'),
    });
  };
  byId('cancel-render').onclick = () => ask('/cancel').catch((error) => tellProblem('action', error));
}

export function showRender(state: RenderState): void {
  byId('rendering').hidden = state.status !== 'running';
  byId<HTMLButtonElement>('start-render').disabled = state.status === 'running';
  if (state.status === 'failed') tellProblem('render', `The render failed. ${state.message}`);
  if (state.status === 'cancelled') tell('render', { kind: 'remark', text: 'The render was cancelled.' });
  if (state.status === 'done') {
    tell('render', { kind: 'result', text: `Rendered ${state.path} in ${state.elapsedSeconds.toFixed(1)} s.` });
  }
  if (state.status !== 'running') return;
  tell('render');
  const { progress } = state;
  const drawing = progress?.stage === 'draw' ? progress : undefined;
  const share = drawing ? drawing.framesDone / drawing.frameCount : Number(progress?.stage === 'join');
  const left = drawing?.etaSeconds === undefined ? '' : `, ${formatTime(drawing.etaSeconds, 0)} left`;
  byId<HTMLProgressElement>('render-progress').value = share;
  byId('render-status').textContent = `Rendering: ${Math.floor(share * 100)}%${left}`;
}

/** Another song, chosen or dropped anywhere on the page. */
export function bindSongDrop(): void {
  const chooser = byId<HTMLInputElement>('song-file');
  async function open(file?: File): Promise<void> {
    if (!file) return;
    if (file.size > MAX_SONG_MEGABYTES * 2 ** 20) {
      return tellProblem('song', `${file.name} is over ${MAX_SONG_MEGABYTES} MB. Name it on the command line instead.`);
    }
    tell('song', { kind: 'wait', text: `Listening to ${file.name}…` });
    await ask(`/song?${new URLSearchParams({ name: file.name })}`, file).then(
      () => tell('song'),
      (error) => tellProblem('song', error),
    );
    chooser.value = '';
  }
  byId('open-song').onclick = () => chooser.click();
  chooser.onchange = () => open(chooser.files?.[0]);
  for (const name of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', name === 'dragover');
      if (name === 'drop') void open(event.dataTransfer.files[0]);
    });
  }
}
