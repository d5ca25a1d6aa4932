import { MAX_FILE_SIZE } from '../core/config/tree';
import { BadInput } from '../core/dry-run/payload';
import { decodeText, readContent } from '../node/files/read-content';
import { namedFile } from './command';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The text that `--input` names: a file, or stdin for `-`. */
export async function readInput(name: string, project: string, stdin: Bytes): Promise<string> {
  if (name !== '-') {
    const content = readContent(namedFile(name, project));
    if (content?.error) throw new BadInput(`${name}: ${content.error}`);
    return content?.text ?? '';
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stdin) {
    size += chunk.length;
    if (size > MAX_FILE_SIZE) throw new BadInput(`The input is over ${MAX_FILE_SIZE / 1024 / 1024} MB.`);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}
