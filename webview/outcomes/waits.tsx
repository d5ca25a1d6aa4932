import { MEASURED_RUNS, type ProjectCost, type Wait } from '../../src/protocol/cost-view';
import { Link } from '../controls/buttons';
import { milliseconds } from './cells';
import { send } from './send';

export function MeasureButton(props: { project: string; hookIds: string[]; busy: boolean; label?: string }) {
  const { project, hookIds, busy, label = 'Measure' } = props;
  return (
    <Link
      title={`Really runs ${hookIds.length === 1 ? 'the hook' : 'each hook'} ${MEASURED_RUNS} times on its sample`}
      disabled={busy}
      onClick={() => send({ type: 'cost', request: { kind: 'measure', project, hookIds } })}
    >
      {label}
    </Link>
  );
}

function figureOf({ ms, hooks, unknown }: Wait): string {
  if (hooks === 0) return 'no wait';
  if (unknown.length === hooks) return 'not known';
  return `${unknown.length > 0 ? 'at least ' : ''}+${milliseconds(ms)}`;
}

function groundsOf({ bases, hooks, unknown }: Wait): string {
  if (hooks === 0) return 'It waits for no hook.';
  const names = unknown.length > 3 ? `${unknown.length} hooks` : unknown.map(({ name }) => name).join(', ');
  return [bases.length > 0 && `From ${bases.join(' and ')} times.`, names && `No time is known for ${names}.`]
    .filter(Boolean)
    .join(' ');
}

const methodOf = ({ calls }: Wait) =>
  `Today's hooks on ${calls > 0 ? `the middle one of the last ${calls} such calls` : 'a sample call'}. ` +
  'The hooks of one event run side by side, so only the slowest counts. Background hooks add no wait.';

export function Waits({ cost: { project, tag, waits, hooks }, busy }: { cost: ProjectCost; busy: boolean }) {
  const canMeasure = (id: string) => hooks.some(hook => hook.id === id && hook.measurable);
  return (
    <>
      {waits.map(wait => {
        const hookIds = wait.unknown.map(({ id }) => id).filter(canMeasure);
        return (
          <p class="wait" title={methodOf(wait)}>
            {tag && <span class="tag">{tag}</span>}A typical {wait.kind}: <strong>{figureOf(wait)}</strong>{' '}
            <span class="muted">{groundsOf(wait)}</span>{' '}
            {hookIds.length > 0 && (
              <MeasureButton
                {...{ project, hookIds, busy }}
                label={hookIds.length > 1 ? 'Measure them' : 'Measure it'}
              />
            )}
          </p>
        );
      })}
    </>
  );
}
