import { messageOf } from '../../errors.js';
import type { NameTaken } from '../protocol.js';
import { byId } from './dom.js';

export interface NameQuestion<Reply> {
  title: string;
  hint: string;
  verb: string;
  suggestion: string;
  send(naming: { name: string; replace: boolean }): Promise<Reply | NameTaken>;
  onDone(reply: Reply): void;
}

/** Asks for a file's name. Replacing a file takes a button of its own, which Enter does not press. */
export function askForName<Reply extends object>(question: NameQuestion<Reply>): void {
  const dialog = byId<HTMLDialogElement>('naming');
  const box = byId<HTMLInputElement>('file-name');

  function showProblem(text: string, isTaken = false): void {
    byId('naming-problem').textContent = text;
    byId('naming-replace').hidden = !isTaken;
    byId('naming-go').classList.toggle('main', !isTaken);
  }

  async function send(replace: boolean): Promise<void> {
    try {
      const reply = await question.send({ name: box.value, replace });
      if ('taken' in reply) return showProblem(`${reply.taken} exists. Replace it, or choose another name.`, true);
      dialog.close();
      (document.activeElement as HTMLElement | null)?.blur();
      question.onDone(reply);
    } catch (error) {
      showProblem(messageOf(error));
    }
  }

  byId('naming-title').textContent = question.title;
  byId('naming-hint').textContent = question.hint;
  byId('naming-go').textContent = question.verb;
  byId('naming-cancel').onclick = () => dialog.close();
  byId('naming-replace').onclick = () => send(true);
  byId('naming-form').onsubmit = (event) => {
    event.preventDefault();
    void send(false);
  };
  box.oninput = () => showProblem('');
  box.value = question.suggestion;
  showProblem('');
  dialog.showModal();
  box.setSelectionRange(0, box.value.lastIndexOf('.'));
}
