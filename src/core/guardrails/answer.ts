// The hook's answer, and what Hookwright reads back from an answer or from the generated file.
import type { Decision } from './judge';
import { nameOf } from './rules';

const NAME_TAG = /\[guardrail: ("(?:[^"\\]|\\["\\/bfnrt]|\\u[\da-f]{4})*")\]\s*$/;
const VERSION_LINE = /^\/\/ Hookwright guardrails (\d+\.\d+\.\d+\S*)/;

/** What Claude, or the person who is asked, reads. It ends with a tag that holds the guardrail's name as JSON. */
export function messageOf({ guardrail, why }: Decision): string {
  const tag = guardrail && `[guardrail: ${JSON.stringify(nameOf(guardrail))}]`;
  return [guardrail?.reason, why, tag].filter(Boolean).join(' ');
}

/** The guardrail that decided, from the hook's stderr or its `permissionDecisionReason`. */
export function guardrailNamedIn(message: string): string | undefined {
  const name = NAME_TAG.exec(message)?.[1];
  return name && (JSON.parse(name) as string);
}

/** The version of Hookwright that generated a hook file, or undefined for any other file. */
export const versionOfHook = (text: string): string | undefined => VERSION_LINE.exec(text.replace(/^\uFEFF/, ''))?.[1];

/** A block is exit 2, which holds even if something else, such as a shell's profile, has printed before it. */
export function answerTo(decision: Decision | undefined): { code: number; stdout: string; stderr: string } {
  if (!decision) return { code: 0, stdout: '', stderr: '' };
  if (decision.then === 'block') return { code: 2, stdout: '', stderr: `${messageOf(decision)}\n` };
  const hookSpecificOutput = {
    hookEventName: 'PreToolUse',
    permissionDecision: decision.then,
    permissionDecisionReason: messageOf(decision),
  };
  return { code: 0, stdout: `${JSON.stringify({ hookSpecificOutput })}\n`, stderr: '' };
}
