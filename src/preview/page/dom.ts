type Tags = HTMLElementTagNameMap;

/** Makes an element. Strings among its children are text, never markup. */
export function make<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Omit<Tags[Tag], 'style'>> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function smallButton(sign: string, title: string, onclick: () => void): HTMLButtonElement {
  return make('button', { type: 'button', className: 'quiet small', title, ariaLabel: title, onclick }, sign);
}

/** Shows a value in a box, unless the user is typing there. */
export function fill(box: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  if (document.activeElement !== box) box.value = text;
}

/** Calls `onMove` as a pointer goes down on an element, and then as it is dragged anywhere. */
export function onDrag(element: HTMLElement, onMove: (now: PointerEvent, before: PointerEvent) => void): void {
  let before: PointerEvent;
  element.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    before = event;
    onMove(event, event);
  });
  element.addEventListener('pointermove', (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    onMove(event, before);
    before = event;
  });
}
