import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type {
  Draft,
  FormRequest,
  FormState,
  HookRow,
  KeptForm,
  Overview,
  ToSidebarView,
} from '../../src/protocol/sidebar-view';
import { keepState, useHostMessages } from '../host';
import { draftOf, firstDraft } from './draft';
import { isSame, merge, partOf, successorOf, takePart } from './merge';
import { send } from './send';

export type Editing = ReturnType<typeof useDraft>;

const idsOf = (rows: HookRow[]) => rows.map(({ id }) => id);

/** The form's draft, kept in step with the hook in its file. While `saving`, a change there is the form's own. */
export function useDraft(request: FormRequest, overview: Overview, saving: boolean, kept?: KeptForm) {
  const { rows } = overview;
  const [state, setState] = useState((): FormState => {
    if (kept?.state) return kept.state;
    const opened = rows.find(({ id }) => id === request.id);
    const base = firstDraft(request, opened, overview);
    return { row: request.mode === 'copy' ? undefined : opened, base, draft: base, contested: [] };
  });
  const [known, setKnown] = useState(kept?.known ?? idsOf(rows));
  const { base, draft } = state;
  /** The ids of the hooks in its group, when it was last seen. */
  const [members, setMembers] = useState<string[]>([]);
  // The rows of a file that does not parse are a guess, so the form keeps the hook as it last saw it.
  const unparsed = overview.broken.find(problem => problem.unparsed && problem.file === state.row?.file);
  const current = unparsed ? undefined : rows.find(({ id }) => id === state.row?.id);
  const gone = current || saving || unparsed ? undefined : state.row;
  const isChanged = !isSame(draft, base);
  const successor = gone && findSuccessor(gone);

  function findSuccessor(row: HookRow) {
    // A matcher belongs to its group, for which any hook that is still in it can stand.
    const member = request.mode === 'matcher' && rows.find(({ id }) => members.includes(id));
    const arrived = rows.filter(({ id }) => !known.includes(id));
    return member ? { row: member, certain: true } : successorOf(row, arrived);
  }

  const follow = (row: HookRow) =>
    setState(before => {
      const merged = merge(before.base, before.draft, draftOf(row));
      const contested = [...new Set([...before.contested, ...merged.contested])];
      return { row, base: draftOf(row), draft: merged.draft, contested };
    });
  useLayoutEffect(() => {
    if (successor && (successor.certain || !isChanged)) follow(successor.row);
    if (!current) return;
    setKnown(idsOf(rows));
    setMembers(idsOf(rows.filter(({ group }) => group === current.group)));
  }, [rows, current, saving]);
  useLayoutEffect(() => {
    if (isChanged && !saving) keepState({ project: overview.project, request, state, known } satisfies KeptForm);
    return () => keepState(undefined);
  }, [state, known, saving]);

  return {
    draft,
    /** The hook as it is in its file. */
    base,
    row: current ?? state.row,
    isChanged,
    isGone: !!gone,
    /** What is wrong with the hook's file if that does not parse, or else with the file that it is saved in. */
    broken: unparsed ?? overview.broken.find(({ file }) => file === draft.file),
    /** A hook that has appeared where the one that is gone was. */
    candidate: successor?.row,
    conflicts: state.contested.filter(name => !isSame(partOf(base, name), partOf(draft, name))),
    follow,
    change: (next: (draft: Draft) => Draft) => setState(before => ({ ...before, draft: next(before.draft) })),
    settle: (name: string, winner: Draft) =>
      setState(before => ({
        ...before,
        draft: takePart(before.draft, name, winner),
        contested: before.contested.filter(other => other !== name),
      })),
  };
}

/** The server's view of the draft, asked for again when the draft or anything on the disk changes. */
export function usePreview(draft: Draft, overview: Overview) {
  const [preview, setPreview] = useState<Extract<ToSidebarView, { type: 'preview' }>>();
  useHostMessages<ToSidebarView>(message => message.type === 'preview' && setPreview(message));
  useEffect(() => {
    const timer = setTimeout(() => send({ type: 'preview', draft }), 60);
    return () => clearTimeout(timer);
  }, [draft, overview]);
  return preview;
}
