import type { Draft, Overview } from '../../src/protocol/sidebar-view';
import { Link, Summary } from '../controls/buttons';
import { Banner, BrokenFile } from './banners';
import { labelOf } from './handler-field';
import { partOf } from './merge';
import { asText } from './typed-values';
import type { Editing } from './use-draft';

export function BrokenQuestion({ problem }: { problem: Overview['broken'][number] }) {
  const { unparsed, message } = problem;
  const text = unparsed ? `${unparsed} Your input is kept.` : `No hook in this file runs. ${message}`;
  return <BrokenFile problem={problem} text={text} />;
}

/** Without `saveAsNew`, the form holds only a group's matcher. */
export function GoneQuestion({ editing, saveAsNew }: { editing: Editing; saveAsNew?: () => void }) {
  const { candidate, follow } = editing;
  const actions = (
    <>
      {saveAsNew && <Link onClick={saveAsNew}>Save as a new hook</Link>}
      {candidate && (
        <div class="choice">
          <Link onClick={() => follow(candidate)}>Apply my changes to this one</Link>
          <pre class="output">{candidate.text}</pre>
        </div>
      )}
    </>
  );
  return (
    <Banner icon="warning" tone="warning" actions={actions}>
      The {saveAsNew ? 'hook' : 'group'} is no longer in its file{candidate && ', and another has appeared'}.{' '}
      {saveAsNew || candidate ? 'Your input is kept.' : 'There is no matcher left to change.'}
    </Banner>
  );
}

export function ConflictQuestion({ name, editing: { base, draft, settle } }: { name: string; editing: Editing }) {
  const choice = (label: string, winner: Draft) => {
    const value = <pre class="output">{asText(partOf(winner, name)) || '(empty)'}</pre>;
    return (
      <div class="choice">
        <Link onClick={() => settle(name, winner)}>{label}</Link>
        {name === 'headers' ? (
          <details>
            <Summary>Show values</Summary>
            {value}
          </details>
        ) : (
          value
        )}
      </div>
    );
  };
  return (
    <Banner icon="warning" tone="warning" actions={[choice('Keep mine', draft), choice("Take the file's", base)]}>
      <strong>{labelOf(name)}</strong> has also been changed in the file.
    </Banner>
  );
}
