import { slipIn } from '../core/running/cases/case-faults';
import { parseJson } from '../core/configuration/parse-json';
import { MAX_FILE_SIZE } from '../core/configuration/tree';
import { BadInput } from '../core/running/dry-run/payload';
import type { EventSpec } from '../core/spec/event-spec';
import type { JsonObject } from '../core/spec/shape';
import { readContent } from '../node/files/read-content';
import { decodeText } from '../node/files/read-text';
import { Misuse, namedFile } from './command';
import { printError } from './output';

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The text that `--input` names: a file, or stdin for `-`. */
export async function readInput(name: string, project: string, stdin: Bytes): Promise<string> {
  if (/^\s*\{.*\}\s*$/s.test(name))
    throw new Misuse('--input takes the name of a file. To give JSON, pipe it to --input -');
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

/** A slip such as `toolInput` has the sample tested in place of the call. It is let by, since the field may be meant. */
export function warnOfSlip(event: EventSpec, input: JsonObject): void {
  const tool = typeof input.tool_name === 'string' ? input.tool_name : 'Bash';
  const slip = slipIn(parseJson(JSON.stringify(input)).root, event, tool);
  if (slip) printError(slip.fault);
}
