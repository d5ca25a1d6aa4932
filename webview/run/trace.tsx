import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { HandlerReport, Report, RunState, Sentence, ShownChange } from '../../src/protocol/run-view';
import { Icon, Link, Summary } from '../controls/buttons';
import { Fact, Output } from '../controls/facts';
import { send } from './send';

const ROWS_IN_SIGHT = 5;
const MOST_ROWS = 200;
const LONGEST_PROGRAM = 300;

/** Once clicked, it keeps its room, so that nothing slides under the pointer. */
export function TraceLink({ state: { report, changes } }: { state: RunState }) {
  const [wasClicked, setClicked] = useState(false);
  const trace = () => {
    setClicked(true);
    send({ type: 'trace' });
  };
  if ((changes && !wasClicked) || !report?.handlers.some(({ ran, supplied }) => ran && !supplied)) return null;
  return (
    <span class={changes && 'used'}>
      <Link title="Runs it again, and shows the lines that ran." onClick={trace}>
        Trace
      </Link>
    </span>
  );
}

export function LineLink({ file, line, text }: { file: string; line: number; text?: string }) {
  return (
    <Link title={file} onClick={() => send({ type: 'open', file, line })}>
      {text ?? `${file.split(/[\\/]/).at(-1)}:${line}`}
    </Link>
  );
}

/** Why each hook answered as it did. Errors come first. */
export function Explanation({ handlers }: { handlers: HandlerReport[] }) {
  const traced = handlers.filter(({ trace }) => trace);
  const sentences = traced
    .flatMap(({ name, trace }) => trace?.explanation.map(sentence => ({ ...sentence, name })) ?? [])
    .sort((a, b) => Number(b.kind === 'error') - Number(a.kind === 'error'));
  if (sentences.length === 0) return null;
  return (
    <section class="explanation" aria-label="Explanation">
      {sentences.map(({ kind, parts, name }) => (
        <p>
          {kind === 'error' ? <Icon name="warning" tone="warning" /> : <Icon name="debug-stackframe" tone="quiet" />}
          <span>
            {traced.length > 1 && <strong>{name}: </strong>}
            <Words parts={parts} />
          </span>
        </p>
      ))}
    </section>
  );
}

const Words = ({ parts }: Pick<Sentence, 'parts'>) =>
  parts.map(({ text, place, code }) =>
    place ? <LineLink {...place} text={text} /> : code ? <code>{text}</code> : text,
  );

function commandLine(argv: string[]): string {
  const line = argv.map(word => (/^[^\s"']+$/.test(word) ? word : JSON.stringify(word))).join(' ');
  return line.length > LONGEST_PROGRAM ? `${line.slice(0, LONGEST_PROGRAM)}…` : line;
}

/** What the hooks touched, as rows of a list of facts. */
export function Touched({ report: { handlers, unwatched }, changes }: { report: Report; changes?: ShownChange[] }) {
  const traces = handlers.flatMap(({ trace }) => trace ?? []);
  const programs = traces.flatMap(({ programs }) => programs.map(one => ({ ...one, text: commandLine(one.argv) })));
  const addresses = traces.flatMap(({ addresses }) => addresses.map(one => ({ ...one, text: one.address })));
  const untraced = new Set(
    [...traces.flatMap(trace => trace.untraced.map(({ text }) => text)), unwatched ?? []].flat(),
  );
  const files = changes?.map((change, index) => <Change {...change} index={index} />);
  return (
    <>
      <Rows label="Started" rows={placed(programs)} />
      {files && (
        <Rows label="Changed" rows={files.length > 0 ? files : [<span class="muted">no file of the project</span>]} />
      )}
      <Rows label="Contacted" rows={placed(addresses)} />
      <Rows label="Not traced" rows={[...untraced]} />
      <EnvFiles handlers={handlers} />
    </>
  );
}

/** One row for what a line did again and again. */
function placed(things: { text: string; file: string; line: number }[]) {
  const distinct = new Map(things.map(one => [`${one.line} ${one.file} ${one.text}`, one]));
  return [...distinct.values()].map(({ text, file, line }) => (
    <>
      <span class="code">{text}</span> <LineLink file={file} line={line} />
    </>
  ));
}

function Change({ path, change, noDiff, index }: ShownChange & { index: number }) {
  return (
    <>
      {noDiff ? (
        path
      ) : (
        <Link title="Shows what changed." onClick={() => send({ type: 'diff', index })}>
          {path}
        </Link>
      )}{' '}
      <span class="muted">{noDiff ? `${change}, ${noDiff}` : change}</span>
    </>
  );
}

function Rows({ label, rows }: { label: string; rows: ComponentChildren[] }) {
  if (rows.length === 0) return null;
  const paragraphs = rows.slice(0, MOST_ROWS).map(row => <p>{row}</p>);
  return (
    <Fact label={label}>
      {paragraphs.slice(0, ROWS_IN_SIGHT)}
      {rows.length > ROWS_IN_SIGHT && (
        <details class="more">
          <Summary muted>{rows.length - ROWS_IN_SIGHT} more</Summary>
          {paragraphs.slice(ROWS_IN_SIGHT)}
          {rows.length > MOST_ROWS && <p class="muted">and {rows.length - MOST_ROWS} that are not listed</p>}
        </details>
      )}
    </Fact>
  );
}

function EnvFiles({ handlers }: { handlers: HandlerReport[] }) {
  const written = handlers.flatMap(({ name, envFile }) => (envFile ? { name, ...envFile } : []));
  if (written.length === 0) return null;
  return (
    <Fact label="CLAUDE_ENV_FILE">
      {written.map(({ name, text, problem }) => (
        <>
          {handlers.length > 1 && <span class="muted">{name}</span>}
          <Output text={text} />
          {problem && (
            <p>
              <Icon name="warning" tone="warning" /> {problem}
            </p>
          )}
        </>
      ))}
    </Fact>
  );
}
