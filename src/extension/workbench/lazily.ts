import type * as vscode from 'vscode';

export interface Owner {
  context: vscode.ExtensionContext;
}

/** Makes something when it is first needed, so that activation need not load its code. It ends with the extension. */
export function lazily<T extends object>({ context }: Owner, make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () =>
    (made ??= make().then(thing => {
      if ('dispose' in thing) context.subscriptions.push(thing as vscode.Disposable);
      return thing;
    }));
}

/** For the server and for watchers, which activation does not wait for. */
export function afterActivation({ context }: Owner, start: () => unknown): void {
  const timer = setTimeout(start, 0);
  context.subscriptions.push({ dispose: () => clearTimeout(timer) });
}
