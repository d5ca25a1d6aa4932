import type { Report } from './report';

/** The hooks whose findings may explain a run that did not block, or that told Claude nothing. */
export function hooksInDoubt({ decision, messages, handlers }: Report): string[] {
  const saysWhy =
    messages.length > 0 &&
    handlers.some(({ ran, stderr, stdout }) => ran && (stderr?.trim() || stdout?.trimStart().startsWith('{')));
  if (decision === 'blocked' && saysWhy) return [];
  const ran = handlers.filter(handler => handler.ran);
  return (ran.length > 0 ? ran : handlers).map(({ id }) => id);
}
