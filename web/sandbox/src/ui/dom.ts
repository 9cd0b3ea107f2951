// Building the page. Text is only ever added as text, so a name from a file cannot become markup.

export function find(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(text: string, title: string, onclick: () => void): HTMLButtonElement {
  return make('button', { type: 'button', title, onclick }, text);
}

export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Gives a function that runs `work` whenever its keys differ from those of its last call. */
export function onChange(work: () => void): (...keys: unknown[]) => void {
  let last: unknown[] | undefined;
  return (...keys) => {
    if (last?.every((key, index) => key === keys[index])) return;
    last = keys;
    work();
  };
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  make('a', { href, download: name }).click();
  // Some browsers start to read it only later.
  setTimeout(URL.revokeObjectURL.bind(URL, href), 60_000);
}
