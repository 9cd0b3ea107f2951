import { find } from './dom.js';

let timer: number | undefined;

/** Replaces the last message, and goes when clicked or after so many seconds. */
export function showMessage(text: string, seconds = 15): void {
  const box = find('message');
  box.textContent = text;
  box.hidden = text === '';
  box.onclick = () => (box.hidden = true);
  clearTimeout(timer);
  if (Number.isFinite(seconds))
    timer = window.setTimeout(() => (box.hidden = true), 1000 * seconds);
}

export function reasonFor(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}
