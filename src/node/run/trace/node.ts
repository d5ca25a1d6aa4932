import { accessSync, existsSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseProgram } from '../../../core/checking/code/program/parse-program';
import { NODE_PERMISSIONS, recordsOf, type TraceRecord } from '../../../core/running/trace/records';
import { LONGEST_SCRIPT, parsedScriptsFile, rowsOf, type ParsedScript } from '../../../core/running/trace/syntax-rows';
import { parser } from '../../check/disk-facts';
import type { TracedRun, Tracer } from './tracer';

const isRestricted = ({ launch, env, shellCode = '' }: TracedRun) => {
  const code = [launch.file, ...launch.args, shellCode].join(' ');
  return NODE_PERMISSIONS.test(env.NODE_OPTIONS ?? '') || (/\bnode(\b|_)/i.test(code) && NODE_PERMISSIONS.test(code));
};

/** In NODE_OPTIONS, a backslash within quotes escapes the next character. */
const quoted = (path: string) => `"${path.replace(/["\\]/g, '\\$&')}"`;

/** Not in the run's folder: a process that the hook leaves behind may start Node after that is gone. */
const tracerOf = ({ tracers }: TracedRun) => join(tracers, 'node.js');

/** What goes in front of the person's own NODE_OPTIONS, unless Node might refuse it. */
export const nodePreload = (run: TracedRun): string | undefined =>
  isRestricted(run) ? undefined : `--require ${quoted(tracerOf(run))}`;

/** The hook's own scripts that were given to Node. A command that sets NODE_OPTIONS anew, or clears it, hides them. */
function scriptsIn(records: readonly TraceRecord[]): string[] {
  return recordsOf(records, 'program').flatMap(({ argv }) => {
    const start = argv.findIndex(word => /^(node|tsx)(\.exe)?$/.test(basename(word)));
    const script = start < 0 ? undefined : argv.slice(start).find(word => /\.[cm]?[jt]s$/.test(word));
    return script && !/node_modules/.test(argv.join()) ? [basename(script)] : [];
  });
}

/** The checks have parsed these already. The tracer parses any other script itself, which takes it far longer. */
function parsedScripts({ units }: TracedRun): ParsedScript[] {
  const scripts = units.filter(({ language, text }) => language === 'javascript' && text.length <= LONGEST_SCRIPT);
  return [...new Set(scripts.map(({ text }) => text))].flatMap(text => {
    const { tree } = parseProgram(text, 'javascript', parser('javascript'));
    return tree ? { text, rows: rowsOf(tree) } : [];
  });
}

export const nodeTracer: Tracer = {
  language: 'JavaScript',

  prepare(run) {
    const { env, log } = run;
    const preload = nodePreload(run);
    if (!preload) return { env };
    accessSync(tracerOf(run));
    writeFileSync(parsedScriptsFile(log), JSON.stringify(parsedScripts(run)));
    const own = env.NODE_OPTIONS === undefined ? '' : ` ${env.NODE_OPTIONS}`;
    return { env: { ...env, NODE_OPTIONS: preload + own, HOOKWRIGHT_NODE_LOG: log } };
  },

  finish(records, run) {
    const skipped = isRestricted(run)
      ? ['Node with --permission']
      : existsSync(`${run.log}.node`)
        ? []
        : scriptsIn(records);
    return [...records, ...skipped.map((what): TraceRecord => ({ kind: 'untraced', pid: 0, what, why: 'isolated' }))];
  },
};
