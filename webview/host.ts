import { useEffect, useState } from 'preact/hooks';

const api = acquireVsCodeApi();

/** Each view narrows this to its own message type. */
export const post = (message: { type: string }): void => api.postMessage(message);

/** Hears the extension, and tells it once that the view is ready to. */
export function useHostMessages<Message>(reduce: (message: Message) => void): void {
  useEffect(() => {
    const listener = (event: MessageEvent<Message>) => reduce(event.data);
    window.addEventListener('message', listener);
    post({ type: 'ready' });
    return () => window.removeEventListener('message', listener);
  }, []);
}

export function useLastMessage<Message>(): Message | undefined {
  const [message, setMessage] = useState<Message>();
  useHostMessages<Message>(setMessage);
  return message;
}
