import { byId, make, smallButton } from './dom.js';

const PASSING_MILLISECONDS = 5000;

export interface Message {
  text: string;
  /** A problem or a wait stays until it is over, a result until it is closed, and a remark for a few seconds. */
  kind: 'problem' | 'wait' | 'result' | 'remark';
  command?: string;
}

const shown = new Map<string, HTMLElement>();

/** Shows a message over the picture in place of the last on its topic. Without one, it clears the topic. */
export function tell(topic: string, message?: Message): void {
  shown.get(topic)?.remove();
  if (!message) return;
  const { text, kind, command } = message;
  const body = make('span', {}, text, ...(command ? [make('code', {}, command)] : []));
  const element = make('div', { className: `message ${kind}` }, body);
  if (kind === 'remark') setTimeout(() => element.remove(), PASSING_MILLISECONDS);
  else if (kind !== 'wait') element.append(smallButton('×', 'Close', () => element.remove()));
  shown.set(topic, element);
  byId('messages').append(element);
}

export function tellProblem(topic: string, problem: unknown): void {
  const text = problem instanceof Error ? problem.message : String(problem);
  tell(topic, problem ? { text, kind: 'problem' } : undefined);
}
