import './no-eval.js';
import { messageOf } from '../../errors.js';
import type { Session } from '../protocol.js';
import { bindActions, bindSongDrop, showRender } from './actions.js';
import { bindBasics, bindBeatGrid } from './basics.js';
import { bindDeformers } from './controls/deformers.js';
import { bindFields } from './controls/fields.js';
import { bindKeys } from './keys.js';
import { tellProblem } from './messages.js';
import { follow } from './server-calls.js';
import { Store } from './store.js';
import { createTheatre } from './theatre.js';

function start(session: Session, kernel: WebAssembly.Module): Store {
  const store = new Store(session);
  for (const bind of [bindBasics, bindBeatGrid, bindFields, bindDeformers, bindActions, bindSongDrop]) bind(store);
  try {
    bindKeys(store, createTheatre(store, kernel));
  } catch (error) {
    tellProblem('picture', `The picture needs WebGL 2. Turn it on, or use another browser. (${messageOf(error)})`);
  }
  return store;
}

const kernel = await WebAssembly.compileStreaming(fetch('/pixels.wasm'));
let store: Store | undefined;
follow({
  session(session) {
    store?.adopt(session);
    store ??= start(session, kernel);
    tellProblem('preset', session.presetProblem);
  },
  render: showRender,
});
