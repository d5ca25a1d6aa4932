import { normalize } from 'pathe';
import { below } from '../below';
import { isFailure } from '../dry-run/failure';
import { jsonObjectIn } from '../dry-run/read-output';
import type { Report } from '../dry-run/report';
import { mapStrings, payloadFor, type Places } from '../dry-run/samples';
import { objection } from '../outcomes/objection';
import { mainInput, type Outcome } from '../outcomes/outcome';
import { MASK, maskSecrets } from '../secrets';
import type { EventSpec } from '../spec/event-spec';
import type { JsonObject } from '../spec/shape';
import { shorten } from '../wording';
import { DEFAULT_SOURCE, type Case, type Expectation } from './case-file';
import { withPlaceholders } from './placeholders';

/** An input, with a dry run's report or a real outcome. */
export interface CaseSeed {
  project: string;
  event: string;
  payload: JsonObject;
  /** The files of the hooks that took part. */
  files: string[];
  report?: Report;
  answer?: string;
  outcome?: Outcome;
}

/** These differ from run to run, and no verdict should rest on them. */
const INCIDENTAL = ['session_id', 'transcript_path', 'prompt_id', 'tool_use_id', 'agent_id', 'cwd'];
const LONGEST_EXPECTED = 120;

/** The start of a text, up to where a later run might differ. */
function gist(text: string, places: Places): string[] {
  const [line = ''] = maskSecrets(withPlaceholders(text.trim(), places)).split('\n');
  const start = (line.split(MASK)[0] ?? '').slice(0, LONGEST_EXPECTED).replace(/<\w*$/, '').trim();
  return start ? [start] : [];
}

function expectationOf(event: EventSpec, { report, outcome }: CaseSeed, places: Places): Expectation {
  if (!report) {
    const objects = outcome?.result === 'blocked' || outcome?.result === 'feedback';
    const claudeSees = objects && event.exit2 !== 'user' ? gist(outcome.message, places) : [];
    return { blocked: outcome?.result === 'blocked', ...(claudeSees.length > 0 && { claudeSees }), hookError: false };
  }
  const failed = report.handlers.some(isFailure);
  const texts = failed
    ? []
    : report.toClaude.map(text => objection(event.name, text.replace(/^On a later turn: /, '')).message ?? '');
  const claudeSees = texts.flatMap(text => gist(text, places));
  return {
    blocked: report.blocked,
    ...(claudeSees.length > 0 && { claudeSees }),
    ...(report.permission && !report.blocked && { permission: report.permission }),
    ...(report.halted && !report.blocked && { halted: true }),
    hookError: false,
    ...(!report.handlers.some(({ counts }) => counts) && { fires: false }),
  };
}

/** A case that holds nothing of this machine and no secret. */
export function newCase(event: EventSpec, seed: CaseSeed, places: Places, userSettings: string): Case {
  const { payload, report, answer } = seed;
  const sample = payloadFor(
    event,
    payload.tool_input ? { tool_name: payload.tool_name, tool_input: payload.tool_input } : {},
    places,
  );
  const isTelling = (name: string) =>
    event.payload[name]?.quick ||
    name === 'tool_input' ||
    JSON.stringify(payload[name]) !== JSON.stringify(sample[name]);
  const input = Object.fromEntries(
    Object.entries(payload).filter(([name]) => !INCIDENTAL.includes(name) && isTelling(name)),
  );

  const named = seed.files.flatMap(file =>
    normalize(file) === normalize(userSettings) ? 'user' : (below(places.project, file) ?? []),
  );
  const sources = [...new Set([DEFAULT_SOURCE, ...named])];
  const cwd = typeof payload.cwd === 'string' ? below(places.project, payload.cwd) : undefined;
  const alone = report && report.others > 0 ? report.handlers[0] : undefined;
  const expect = expectationOf(event, seed, places);

  const subject =
    mainInput(String(payload.tool_name), payload.tool_input) ||
    Object.values(input).find(value => typeof value === 'string');
  const verb = !event.guard ? 'runs on' : expect.blocked ? 'blocks' : 'allows';
  const made: Case = {
    name: `${verb} ${typeof subject === 'string' && !event.loops ? shorten(withPlaceholders(subject, places).replace(/<\w+>\//g, ''), 50) : event.name}`,
    event: event.name,
    input,
    only: alone && (alone.command.includes(alone.name) ? alone.name : gist(alone.command, places)[0]),
    sources: sources.length > 1 ? sources : undefined,
    cwd: cwd || undefined,
    answer: answer && (jsonObjectIn(answer) ?? answer),
    expect,
  };
  return JSON.parse(JSON.stringify(mapStrings(withPlaceholders(made, places), maskSecrets), maskByKey)) as Case;
}

/** An MCP tool's input may hold a secret of no known shape, under a key that gives it away. */
const maskByKey = (key: string, value: unknown) =>
  typeof value === 'string' && /password|secret|token$|api_?key|authorization/i.test(key) ? MASK : value;
