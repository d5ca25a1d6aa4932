import { basename } from 'pathe';
import type { Span } from '../tree';
import { layersOf, withoutPlainWrappers } from '../matching/shell-wrappers';
import { readCommandLine } from './command-line';

/** Tried on a call's words, without its options, after any wrapper or `npx`. */
const DEPLOYS = [
  /^(npm|pnpm|yarn|bun|cargo|poetry|uv|vsce|ovsx|changeset|lerna) publish( |$)/,
  /^(npm|pnpm|yarn|bun|make|just|task)( run)? (deploy|release|publish)(:(?!check|dry|test|lint)\S+)?( |$)/,
  /^(vercel|netlify|wrangler|firebase|fly|flyctl|serverless|sls|cdk|sam|gcloud( \w+)?|mvn) deploy( |$)/,
  /^(twine upload|gem push|docker push|kubectl apply|terraform apply|pulumi up|helm (install|upgrade))( |$)/,
  /^(gh release create|railway up)( |$)/,
  /^((ba)?sh )?(deploy|publish)\.sh( |$)/,
];

/** The calls in shell text that deploy or publish something. */
export function deploysIn(text: string): (Span & { call: string })[] {
  return readCommandLine(text).calls.flatMap(({ words }) => {
    const all = withoutPlainWrappers(layersOf(words.map(word => word.value)).at(-1) ?? []);
    const named = all.filter(word => !word.startsWith('-')).map(word => basename(word));
    const call = named.slice(/^(npx|bunx)$/.test(named[0] ?? '') ? 1 : 0).join(' ');
    const deploys = DEPLOYS.some(pattern => pattern.test(call)) || (call === 'vercel' && all.includes('--prod'));
    const [start = 0, end = 0] = [words[0]?.pos, words.at(-1)?.end];
    return deploys && !all.some(word => /^--(dry-?run|help)/.test(word)) ? { start, end, call } : [];
  });
}
