import { useEffect, useRef, useState } from 'preact/hooks';
import { eventNamed } from '../../src/core/spec/events';
import type { RunState } from '../../src/protocol/run-view';
import { Button, Icon } from '../controls/buttons';
import { send } from './send';

function modelAnswers(event: string) {
  const reason = eventNamed(event)?.loops ? 'The work is not finished.' : "The hook's condition is not met.";
  return { Yes: '{"ok": true}', No: `{"ok": false, "reason": "${reason}"}` };
}

const TOOL_ANSWERS = { 'No objection': '{}', Block: '{"decision": "block", "reason": "Refused by policy."}' };

/** The answer of a prompt, agent or MCP hook: supplied by the person, or asked of the model. */
export function Answer({ id, state, ofTool }: { id: string; state: RunState; ofTool: boolean }) {
  const [answer, consulted] = [state.answers[id], state.consulted[id]];
  const [text, setText] = useState(answer ?? '');
  // The box owns what is typed in it. The model's answer comes and goes with the state.
  const showsModel = useRef(false);
  useEffect(() => {
    if (consulted === 'answered') showsModel.current = true;
    if (showsModel.current) setText(answer ?? '');
  }, [consulted, answer]);
  const supply = (next: string) => {
    showsModel.current = false;
    setText(next);
    send({ type: 'answer', id, text: next });
  };
  return (
    <div class="answer">
      <div class="row">
        {Object.entries(ofTool ? TOOL_ANSWERS : modelAnswers(state.event)).map(([label, example]) => (
          <Button kind="secondary" onClick={() => supply(example)}>
            {label}
          </Button>
        ))}
      </div>
      <textarea
        class="code"
        rows={1}
        aria-label="The answer"
        placeholder="or type one"
        spellcheck={false}
        value={text}
        onInput={event => supply(event.currentTarget.value)}
      />
      {!ofTool && (
        <>
          <div class="row">
            <Button
              kind="secondary"
              icon={consulted === 'asking' ? 'loading' : 'sparkle'}
              disabled={state.running}
              onClick={() => send({ type: 'askModel', id })}
            >
              Ask the model
            </Button>
          </div>
          {typeof consulted === 'object' && (
            <p role="alert">
              <Icon name="error" tone="error" /> {consulted.error}
            </p>
          )}
          <p class="muted">
            This uses your own claude, with hooks off and at most read-only tools. It spends tokens, and only
            approximates the real call.
          </p>
        </>
      )}
    </div>
  );
}
