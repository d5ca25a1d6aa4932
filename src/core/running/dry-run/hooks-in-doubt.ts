import type { Report } from './report';

/** The hooks whose findings may explain a run that did not block, or that told Claude nothing. */
export function hooksInDoubt({ blocked, toClaude, handlers, verdict }: Report): string[] {
  const saysWhy =
    toClaude.length > 0 &&
    handlers.some(({ ran, stderr, stdout }) => ran && (stderr?.trim() || stdout?.trimStart().startsWith('{')));
  if (blocked && saysWhy && verdict.kind !== 'crashed') return [];
  const ran = handlers.filter(handler => handler.ran);
  return (ran.length > 0 ? ran : handlers).map(({ id }) => id);
}
