// Traces bash through BASH_ENV and a DEBUG trap, and dash through probes in a copy of its code.
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { singleQuoted } from '../../../core/configuration/commands/quoting';
import { withSlashes } from '../../../core/paths';
import type { TraceRecord } from '../../../core/running/trace/records';
import { nodePreload } from './node';
import { pythonFolder } from './python';
import { ShellLog, type Entry } from './shell-log';
import { readShell, type ShellCode, type Site } from './shell-sites';
import { Versions } from './shell-versions';
import type { TracedRun, Tracer } from './tracer';

const path = (...parts: string[]) => singleQuoted(withSlashes(join(...parts)));

/** An entry means something only among the others, so it waits for `finish` behind a record of its cost. */
const entries = new WeakMap<TraceRecord, Entry>();

/** Estimates in milliseconds, since bash 3.2 has no clock. `many` stands for 16,384 commands that were passed over. */
const COSTS: Record<string, number> = { step: 0.35, argument: 0.1, result: 0.3, probe: 0.1, many: 250 };
/** Costs add up only where their pids differ. */
let lastCostId = 0;

export const shellTracer: Tracer = {
  language: 'Shell code',

  prepare(run) {
    const versions = new Versions(run);
    const launch = versions.launch();
    const shellCode = versions.found.map(({ text }) => text).join('\n');
    const functions = [versions.finder(), hiding({ ...run, shellCode }, versions.found)].join('\n');
    const files = { ...loaders(run, functions), 'units.json': JSON.stringify(versions.units) };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(run.folder, name), text);
    return { launch, shellCode, env: { ...run.env, BASH_ENV: withSlashes(join(run.folder, 'bash-env')) } };
  },

  decode(record) {
    const [mark, kind = '', pid, id = '', ...rest] = record.split('\x1f');
    if (mark !== 'sh') return [];
    const cost: TraceRecord = { kind: 'overhead', pid: --lastCostId, ms: COSTS[kind] ?? 0 };
    entries.set(cost, { kind, pid: Number(pid), id, text: rest.join('\x1f').replaceAll('\x1d', '\n') });
    return [cost];
  },

  /** dash names a sourced file in its errors, and has sourced a copy. */
  restore(output, records) {
    const copies = records.flatMap(record => entries.get(record) ?? []).filter(({ kind }) => kind === 'copy');
    return copies.reduce((restored, { id, text }) => restored.replaceAll(`${id}: `, () => `${text}: `), output);
  },

  finish(records, { folder, cwd }) {
    const units = JSON.parse(readFileSync(join(folder, 'units.json'), 'utf8')) as Pick<ShellCode, 'text' | 'file'>[];
    const log = new ShellLog(
      units.map(({ text, file }) => readShell(text, file)),
      cwd,
    );
    for (const record of records) {
      const entry = entries.get(record);
      if (entry) log.add(entry);
      log.turns.pass(record);
    }
    return log.turns.records();
  },
};

/**
 * Shell code that names one of the variables through which the tracers load gets the person's own value. Code that
 * sets one keeps ours, since it means to hand the variable on, often to a command that no wrapper reaches.
 */
function hiding(run: TracedRun, found: readonly ShellCode[]): string {
  const sites = found.flatMap(code => code.sites);
  const isOnlyRead = (name: string) => {
    const naming = sites.filter(({ text }) => text.includes(name));
    const changes = ({ name: program, node, sets }: Site) =>
      sets.includes(name) ||
      /^(env|exec|export|unset)$/.test(program) ||
      (node.type === 'Command' && node.prefix.some(part => part.type === 'Assignment' && part.name === name));
    return naming.length > 0 && !naming.some(changes);
  };
  const additions = [
    ['NODE_OPTIONS', nodePreload(run), ' '],
    ['PYTHONPATH', pythonFolder(run), delimiter],
  ] as const;
  const calls = additions.flatMap(([name, ours, separator]) =>
    ours && isOnlyRead(name) ? `"$1" ${name} ${singleQuoted(ours)} '${separator}';` : [],
  );
  return `__hw_each_hidden() { :; ${calls.join(' ')} }\n__hw_hides_bash_env=${isOnlyRead('BASH_ENV') ? 1 : ''}`;
}

/** The files through which a shell loads its tracer. They keep `$_`, and stay out of the output of `bash -x`. */
function loaders({ folder, log, tracers, env }: TracedRun, functions: string): Record<string, string> {
  const theirs = env.BASH_ENV ?? '';
  const common = `__hw_folder=${path(folder)} __hw_log=${path(log)} __hw_their_env=${singleQuoted(theirs)}
${functions}
. ${path(tracers, 'shell-common.sh')}`;
  const start = '{ __hw_first=$_; } 2>/dev/null';
  const bash = `{ if [[ -z \${__hw_trap-} ]]; then
${common}
. ${path(tracers, 'bash.sh')}
[[ $__hw_first_trap == - ]] || builtin trap "$__hw_first_trap" DEBUG
fi; : "$__hw_first"; } 2>/dev/null\n`;
  // bash expands the variable as if it were in double quotes.
  const theirFile = `"${theirs.replaceAll('"', '\\"')}"`;
  const loadTheirs = theirs && `if { [[ -e ${theirFile} ]]; } 2>/dev/null; then . ${theirFile}; fi`;
  return {
    'bash-env': [start, loadTheirs, bash].join('\n'),
    'load-bash': [start, bash].join('\n'),
    // Under the name sh, bash reads no BASH_ENV. Under its own it does, and can then take on the ways of sh.
    'hand-to-bash': `__hw_flags=\${-//[!eu]/}; shopt -q xpg_echo && __hw_echo=-O || __hw_echo=+O
BASH_ENV=${path(folder, 'as-sh')} exec "\${BASH%/*}/bash" $__hw_echo xpg_echo \${__hw_flags:+-$__hw_flags} "$0" "$@"`,
    'as-sh': [start, `BASH_ENV=${path(folder, 'bash-env')}; set -o posix`, bash].join('\n'),
    'load-sh': `${common}\n. ${path(tracers, 'sh.sh')}\n`,
  };
}
