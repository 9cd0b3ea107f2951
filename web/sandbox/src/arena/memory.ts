// What the browser keeps between visits. It may forbid that, and the game then does without.

type Store = 'localStorage' | 'sessionStorage';

export function recall(store: Store, key: string): string | undefined {
  try {
    return window[store].getItem(`arena ${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(store: Store, key: string, value: string): void {
  try {
    window[store].setItem(`arena ${key}`, value);
  } catch {
    // See above.
  }
}
