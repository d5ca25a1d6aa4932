import { child, spanInString } from '../../../configuration/tree';
import { quote } from '../../../wording';
import { eachHook, type Rule } from '../rule';

const NAMES_OK = /["'`]ok\\?["'`]|\bok *[:=]/i;
const OTHER_ANSWERS = [
  /["'](decision|permissionDecision|hookSpecificOutput|continue|approved?|allow(ed)?|block(ed)?|safe|verdict)["'] *:/,
  /(?<=\b(?:respond|reply|answer|return|output)(?: (?:only|with|exactly|just))* )["'`]?(APPROVE|ALLOW|BLOCK|DENY|PASS|FAIL|YES)["'`]?(?= or | if |[.,]|$)/i,
];

export const promptAnswerFormat: Rule = {
  id: 'prompt-answer-format',
  severity: 'warning',
  description:
    'A prompt or agent hook that asks the model for an answer other than `{"ok": …, "reason": …}`, such as a `decision` or the word BLOCK. That is the only answer which Claude Code takes.',
  check: eachHook(({ hook: { handler }, node, block: { spec } }, { file }) => {
    const prompt = handler?.type === 'prompt' || handler?.type === 'agent' ? handler.prompt : '';
    const asked = NAMES_OK.test(prompt) ? undefined : OTHER_ANSWERS.map(form => form.exec(prompt)).find(Boolean);
    if (!asked) return [];
    const remedy =
      spec?.exit2 === 'ignored' ? `On ${spec.name}, neither does a no: use a command hook.` : 'Ask for "ok".';
    return {
      span: spanInString(file.text, child(node, 'prompt') ?? node, asked.index, asked.index + asked[0].length),
      message: `Claude Code takes only {"ok": true} or {"ok": false, "reason": "…"} from the model, so an answer with ${quote(asked[1] ?? '')} blocks nothing. ${remedy}`,
    };
  }),
};
