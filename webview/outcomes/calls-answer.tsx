import type { FollowedHook } from '../../src/protocol/calls-view';
import { Button, IconButton } from '../controls/buttons';
import { request } from './send';

/** Why the followed hook did or did not fire, and what to do about it. */
export function Answer({ hook: { id, name, event, sentence, fix, silentOn } }: { hook: FollowedHook }) {
  return (
    <section class="answer" aria-label="Why didn't it fire?">
      <p role="status">
        <Button kind="link" title="Go to hook" onClick={() => request({ kind: 'goToFollowed' })}>
          {name}
        </Button>{' '}
        <span class="muted">{event}</span> <span class="sentence">{sentence}</span>
      </p>
      <p class="actions">
        {silentOn ? (
          <Button
            kind="link"
            icon="play"
            onClick={() => request({ kind: 'act', action: 'runAgain', id: silentOn, hookId: id })}
          >
            Dry-run it on its latest match
          </Button>
        ) : (
          <Button kind="link" icon="play" onClick={() => request({ kind: 'runFollowed' })}>
            Run with sample input
          </Button>
        )}
        {/* Last, so that no other button moves under the pointer when it goes. */}
        {fix && (
          <Button kind="link" icon="lightbulb" onClick={() => request({ kind: 'fix' })}>
            {fix}
          </Button>
        )}
      </p>
      <IconButton icon="close" label="Show all hooks" onClick={() => request({ kind: 'unfollow' })} />
    </section>
  );
}
