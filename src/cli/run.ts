import { configure } from '../core/config/configuration';
import { MAX_FILE_SIZE } from '../core/config/tree';
import { BadInput, parseInput } from '../core/dry-run/payload';
import type { HandlerReport, Report } from '../core/dry-run/report';
import { payloadFor } from '../core/dry-run/samples';
import type { EventSpec } from '../core/spec/event-spec';
import { EVENT_NAMES, eventNamed } from '../core/spec/events';
import type { JsonObject } from '../core/spec/shape';
import { nearestName } from '../core/wording';
import { ProjectReader } from '../node/files/project-reader';
import { decodeText, readContent } from '../node/files/read-content';
import { dryRun, type RunHost } from '../node/run/gate';
import { inTemporaryFolder } from '../node/scratch';
import { Misuse, namedFile, parseCommand, shownPath, type Command } from './command';
import { printJson, printLines } from './output';
import { terminalHost } from './host';

export const run: Command = {
  usage: 'run <Event>',
  summary: "Really run an event's hooks on sample input, and say what Claude Code would do",
  help: [
    '--input <file or ->  JSON to lay over the sample',
    '--with <file>        Add the hooks of a skill, an agent or an uninstalled plugin (repeatable)',
    '--answer <text>      What the model or the MCP tool answers, such as {"ok":false,"reason":"…"}',
  ],
  async run(args) {
    const asked = await parseRun(args, process.stdin);
    const host = terminalHost();
    const report = await runEvent(asked, host);
    if (asked.json) printJson(report);
    else printLines(render(report, asked.project));
    return host.signal.aborted ? 130 : 0;
  },
};

interface RunArguments {
  project: string;
  json: boolean;
  event: EventSpec;
  input: JsonObject;
  joining: string[];
  answer?: string;
}

type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export async function parseRun(args: string[], stdin: Bytes): Promise<RunArguments> {
  const options = {
    input: { type: 'string' },
    with: { type: 'string', multiple: true },
    answer: { type: 'string' },
  } as const;
  const { values, positionals, project, json } = parseCommand(args, options, 1);
  const event = eventNamed(positionals[0] ?? '');
  if (!event) throw new Misuse(unknownEvent(positionals[0]));
  const input = values.input === undefined ? {} : parseInput(await readInput(values.input, project, stdin));
  const joining = (values.with ?? []).map(name => namedFile(name, project));
  return { project, json, event, input, joining, answer: values.answer };
}

export async function runEvent(
  { project, event, input, joining, answer }: RunArguments,
  host: RunHost,
): Promise<Report> {
  const configuration = configure(project, new ProjectReader(host.machine).files(project, { also: joining }));
  const answers = answer === undefined ? undefined : { '*': answer };
  const { report } = await inTemporaryFolder(scratch => {
    const payload = payloadFor(event, input, { project, home: host.machine.home, scratch });
    return dryRun(configuration, { event: event.name, payload, with: joining, answers }, { ...host, scratch });
  });
  return report;
}

function unknownEvent(name: string | undefined): string {
  if (!name) return 'Name an event, such as PreToolUse.';
  const meant = nearestName(name, EVENT_NAMES);
  return `"${name}" is not an event. ${meant ? `Did you mean ${meant}?` : `The events are ${EVENT_NAMES.join(', ')}.`}`;
}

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

const labelled = (label: string, texts: string[], indent = '') =>
  texts.map(text => `${indent}${label.padEnd(14)}${text.trim().replaceAll('\n', `\n${indent}${' '.repeat(14)}`)}`);

function render(report: Report, project: string): string[] {
  const { verdict, toClaude, toUser, updatedInput, outputs, handlers, undecided } = report;
  const orNothing = (texts: string[]) => (texts.length > 0 ? texts : ['nothing']);
  return [
    verdict.sentence,
    ...[...verdict.reasons.map(reason => reason.text), ...verdict.caveats].map(text => `  ${text}`),
    ...(undecided.length > 0 ? ['  Supply one with --answer.'] : []),
    '',
    ...labelled('Claude sees', orNothing(toClaude)),
    ...labelled('You see', orNothing(toUser)),
    ...labelled('New input', updatedInput ? [JSON.stringify(updatedInput)] : []),
    ...labelled('Also set', Object.keys(outputs).length > 0 ? [JSON.stringify(outputs)] : []),
    ...handlers.flatMap(handler => renderHandler(handler, project)),
  ];
}

function renderHandler(handler: HandlerReport, project: string): string[] {
  const { name, result, exitCode, status, durationMs, file, line, stdout, stderr, question, supplied } = handler;
  const facts = [
    result,
    exitCode !== null && `exit ${exitCode}`,
    status && `HTTP ${status}`,
    durationMs !== null && `${durationMs} ms`,
  ];
  const details = {
    why: handler.ran ? '' : handler.why,
    asks: question,
    [supplied ? 'supplied' : 'stdout']: stdout,
    stderr,
  };
  return [
    '',
    `${name}  ${facts.filter(Boolean).join(', ')}  (${shownPath(file, project)}:${line})`,
    ...Object.entries(details).flatMap(([label, text]) => (text?.trim() ? labelled(label, [text], '  ') : [])),
  ];
}
