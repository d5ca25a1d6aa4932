import { cpSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import type { RecordOf, TraceRecord } from '../../../core/running/trace/records';
import { onPath } from '../../programs';
import type { TracedRun, Tracer } from './tracer';

/** What tracers/python/sitecustomize.py writes as each Python starts. */
const ANNOUNCEMENT = /^python (traced|failed) (\d+)$/;
const INTERPRETER = /^(python[\d.]*|py)(\.exe)?$/;

/** The records that stand for an announcement. */
const starts = new WeakSet<TraceRecord>();

export const pythonFolder = ({ folder }: TracedRun): string => join(folder, 'python');

export const python: Tracer = {
  language: 'Python',

  prepare(run) {
    const { env, tracers } = run;
    // A copy, since Python writes its __pycache__ beside what it imports. The tracer finds the log from there too.
    const copy = pythonFolder(run);
    cpSync(join(tracers, 'python'), copy, { recursive: true });
    return { env: { ...env, PYTHONPATH: env.PYTHONPATH ? copy + delimiter + env.PYTHONPATH : copy } };
  },

  decode(text) {
    const [, outcome, pid] = ANNOUNCEMENT.exec(text) ?? [];
    if (!outcome) return [];
    const record: TraceRecord =
      outcome === 'traced'
        ? { kind: 'overhead', pid: Number(pid), ms: 0 }
        : { kind: 'untraced', pid: Number(pid), what: 'Python', why: 'failed' };
    starts.add(record);
    return [record];
  },

  /** Names each Python that loaded no tracer, as with `-I`, `-E`, `-S` or after `PYTHONPATH=…` in the same command. */
  finish(records, run) {
    const unannounced = [[run.launch.file, ...run.launch.args]].filter(argv => runsPython(argv, run));
    for (const record of records) {
      if (starts.has(record)) unannounced.pop();
      else if (record.kind === 'program' && runsPython(record.argv, run)) unannounced.push(record.argv);
    }
    return [...records, ...unannounced.map(isolated)];
  },
};

function runsPython([program = '', ...args]: string[], { env }: TracedRun): boolean {
  const name = basename(program);
  const hasScript = args.some(word => word.endsWith('.py'));
  const runsCode = hasScript || args.some(word => /^-([A-Za-z]*[cm])?$/.test(word));
  const isPython = INTERPRETER.test(name) ? runsCode : name === 'uv' && args[0] === 'run' && hasScript;
  return isPython && onPath(program, env) !== undefined;
}

function isolated(argv: string[]): RecordOf<'untraced'> {
  const script = argv.find(word => word.endsWith('.py'));
  return { kind: 'untraced', pid: 0, what: script ? basename(script) : 'Python code', why: 'isolated' };
}
