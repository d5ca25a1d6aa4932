import { useLayoutEffect, useState } from 'preact/hooks';

const api = acquireVsCodeApi();
let announced = false;

/** Each view narrows this to its own message type. */
export const post = (message: { type: string }): void => api.postMessage(message);

/** VS Code keeps this for the view, also when the window is reloaded. */
export const keepState = (state: unknown): void => void api.setState(state);
export const keptState = (): unknown => api.getState();

/** Hears the extension. The first listener tells it that the view is ready. */
export function useHostMessages<Message>(hear: (message: Message) => unknown): void {
  useLayoutEffect(() => {
    const listener = (event: MessageEvent<Message>) => hear(event.data);
    window.addEventListener('message', listener);
    if (!announced) post({ type: 'ready' });
    announced = true;
    return () => window.removeEventListener('message', listener);
  }, []);
}

export function useLastMessage<Message>(): Message | undefined {
  const [message, setMessage] = useState<Message>();
  useHostMessages<Message>(setMessage);
  return message;
}
