import { RESULTS } from '../../src/protocol/results';
import type { HandlerReport, RunState } from '../../src/protocol/run-view';
import { Button, Icon, Link, Summary } from '../controls/buttons';
import { Fact, Output } from '../controls/facts';
import { Answer } from './answer';
import { send } from './send';

export function Handlers({ handlers, state }: { handlers: HandlerReport[]; state: RunState }) {
  const firingFirst = handlers.toSorted((a, b) => Number(b.counts) - Number(a.counts));
  return (
    <section aria-label="Handlers">
      {firingFirst.map(handler => (
        <Handler key={handler.id} handler={handler} state={state} alone={handlers.length === 1} />
      ))}
    </section>
  );
}

function Handler({ handler, state, alone }: { handler: HandlerReport; state: RunState; alone: boolean }) {
  const { id, name, result, exitCode, status, durationMs, counts, question, file, line } = handler;
  const { word, icon, tone } = RESULTS[state.results[id] ?? result];
  const figures = [
    word,
    exitCode !== null && `exit ${exitCode}`,
    status && `HTTP ${status}`,
    durationMs !== null && `${durationMs} ms`,
    handler.supplied && (state.consulted[id] === 'answered' ? "the model's answer" : 'supplied answer'),
    !counts && result !== 'skipped' && 'run anyway, not in the verdict',
  ];
  const pairs = (values: Record<string, string>, joint: string) =>
    Object.entries(values)
      .map(pair => pair.join(joint))
      .join('\n');
  return (
    <details class="handler" open={alone || result !== 'skipped'}>
      <Summary>
        <Icon name={icon} tone={tone} />
        <span class="name">{name}</span>
        <span class="muted">{figures.filter(Boolean).join(' · ')}</span>
        {!counts && <span class="why muted">{handler.why}</span>}
      </Summary>
      <dl class="facts">
        {!counts && handler.notes.length > 0 && <Fact label="Notes">{handler.notes.join(' ')}</Fact>}
        {question === undefined ? (
          <Fact label={handler.type === 'http' ? 'URL' : 'Command'}>
            <pre>{handler.command}</pre>
          </Fact>
        ) : (
          <>
            <Fact label={handler.type === 'mcp_tool' ? 'Call' : 'Prompt'}>
              <Output text={question} />
            </Fact>
            <Fact label="Supply an answer">
              <Answer id={id} state={state} ofTool={handler.type === 'mcp_tool'} />
            </Fact>
          </>
        )}
        {handler.ran && question === undefined && <Streams handler={handler} />}
        {handler.headers && Object.keys(handler.headers).length > 0 && (
          <Fact label="Headers">
            <pre>{pairs(handler.headers, ': ')}</pre>
          </Fact>
        )}
        {handler.cwd && (
          <>
            <Fact label="Shell">{handler.shell ? <pre>{handler.shell}</pre> : 'none'}</Fact>
            <Fact label="Folder">
              <pre>{handler.cwd}</pre>
            </Fact>
            <Fact label="Environment">
              <details>
                <Summary muted>Yours, the "env" setting, and these</Summary>
                <pre>{pairs(handler.variables ?? {}, '=')}</pre>
              </details>
            </Fact>
          </>
        )}
        <Fact label="Defined in">
          <Link title={file} onClick={() => send({ type: 'open', file, line })}>
            {handler.source}, line {line}
          </Link>
        </Fact>
      </dl>
      {result === 'skipped' && handler.runnable && (
        <p class="anyway">
          <Button kind="secondary" onClick={() => send({ type: 'runAnyway', id })}>
            Run anyway
          </Button>
        </p>
      )}
    </details>
  );
}

function Streams({ handler: { type, stdout, stderr } }: { handler: HandlerReport }) {
  const stream = (label: string, text: string) => (
    <Fact label={label}>{text ? <Output text={text} /> : <span class="muted">empty</span>}</Fact>
  );
  return type === 'http' ? (
    stream('Reply', stdout)
  ) : (
    <>
      {stream('stdout', stdout)}
      {stream('stderr', stderr)}
    </>
  );
}
