import type { Readable } from 'node:stream';
import { STREAM_LIMIT } from '../../core/running/dry-run/execution';

export interface Capture {
  text(): string;
  cut: boolean;
}

/** Keeps the start of a stream, and drains the rest so that the writer is not held up. */
export function capture(stream: Readable): Capture {
  const chunks: Buffer[] = [];
  let room = STREAM_LIMIT;
  const captured = { text: () => Buffer.concat(chunks).toString(), cut: false };
  stream.on('data', (chunk: Buffer) => {
    if (chunk.length > room) captured.cut = true;
    if (room > 0) chunks.push(chunk.subarray(0, room));
    room = Math.max(0, room - chunk.length);
  });
  return captured;
}
