import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { jsonObjectIn } from '../../../core/running/dry-run/read-output';
import { isObject, type JsonObject } from '../../../core/spec/shape';

export const STREAMING = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];

/** The host's end of a Claude Code that was started with `STREAMING`: a line of JSON for each message. */
export class Channel {
  private readonly waiting = new Map<unknown, (reply: JsonObject) => void>();
  private requests = 0;

  constructor(private readonly program: { stdin: Writable; stdout: Readable }) {
    // A program that has ended shows in its messages.
    program.stdin.on('error', () => undefined);
  }

  async *messages(): AsyncGenerator<JsonObject> {
    for await (const line of createInterface({ input: this.program.stdout })) {
      const message = jsonObjectIn(line);
      if (!message) continue;
      const { response } = message;
      if (message.type === 'control_response' && isObject(response)) this.waiting.get(response.request_id)?.(response);
      yield message;
    }
  }

  prompt(content: string): void {
    this.send({ type: 'user', message: { role: 'user', content } });
  }

  /** Adds Claude's words to the conversation, without a turn. */
  recall(text: string): void {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: `recalled ${++this.requests}`, role: 'assistant', content: [{ type: 'text', text }], usage };
    this.send({ type: 'assistant', message: { ...message, model: 'scripted' } });
  }

  /** Settles with the reply, provided that `messages` is being read. */
  request(request: JsonObject, id = `request ${++this.requests}`): Promise<JsonObject> {
    this.send({ type: 'control_request', request_id: id, request });
    return new Promise(resolve => this.waiting.set(id, resolve));
  }

  answer({ request_id }: JsonObject, response: JsonObject): void {
    this.send({ type: 'control_response', response: { subtype: 'success', request_id, response } });
  }

  leave(): void {
    this.program.stdin.end();
  }

  send(message: JsonObject): void {
    this.program.stdin.write(`${JSON.stringify(message)}\n`);
  }
}
