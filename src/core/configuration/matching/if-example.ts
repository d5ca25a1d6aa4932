import { pathFrom } from '../../paths';
import { patternTargetOf, TOOL_ALIASES } from '../../spec/tools';
import { ifRuleMatches, parseIfRule, type PathAnchors, type RuleSubject } from './if-rule';
import { anchorOf, characterStep, globTokens } from './path-rule';
import { ANY_RUN, literalPieces } from './wildcard';

/** Commands that people guard. The first that satisfies a rule is its example. */
const FAMILIAR_COMMANDS = [
  ...['git status', 'git push origin main', 'git push --force origin main', 'git commit -m "Update the readme"'],
  ...['git add README.md', 'git checkout main', 'git merge main', 'git rebase main', 'git reset --hard HEAD~1'],
  ...['npm test', 'npm run build', 'npm install lodash', 'npm publish', 'gh pr create --fill', 'gh pr merge 1'],
  ...['rm -rf build', 'ls -la', 'cat README.md', 'grep -r TODO src', 'curl https://example.com', 'docker ps'],
  ...['pip install requests', 'python main.py', 'terraform plan', 'kubectl get pods', 'Remove-Item -Recurse build'],
];

/** The fields of a natural-looking call that satisfies a rule, or undefined when none is found. */
export function exampleForIfRule(rule: string, anchors: PathAnchors): RuleSubject | undefined {
  const parsed = parseIfRule(rule);
  if (!parsed || !/^[\w-]+$/.test(parsed.tool)) return undefined;
  const tool = Object.entries(TOOL_ALIASES).find(([old]) => old === parsed.tool)?.[1] ?? parsed.tool;
  const { pattern } = parsed;
  if (pattern === undefined) return { tool, input: {} };

  const target = patternTargetOf(tool);
  if (!target) return undefined;
  const examples = { shell: commandsFor, powershell: commandsFor, path: pathsFor, text: textsFor }[target.syntax];
  return examples(pattern, anchors)
    .map(value => ({ tool, input: { [target.field]: value } }))
    .find(call => ifRuleMatches(rule, call, anchors));
}

function commandsFor(pattern: string): string[] {
  if (pattern.endsWith(':*')) return [...FAMILIAR_COMMANDS, `${pattern.slice(0, -2)} sample`];
  const pieces = literalPieces(pattern.trim());
  // A wildcard that touches a word is left empty, so `deploy*` gives `deploy`.
  const spaced = pieces.reduce((text, piece) => {
    const standsAlone = !text.slice(-1).trim() && !piece.slice(0, 1).trim();
    return `${text}${text ? (standsAlone ? 'sample' : '') : 'echo '}${piece}`;
  });
  return [...FAMILIAR_COMMANDS, spaced, ...textsFor(pattern), pattern];
}

function textsFor(pattern: string): string[] {
  return [
    literalPieces(
      pattern
        .trim()
        .replace(/^\*\*(?=\/)/, 'src')
        .replaceAll('**', '*'),
    ).join('sample'),
  ];
}

function pathsFor(pattern: string, anchors: PathAnchors): string[] {
  const { base, glob } = anchorOf(pattern.trim(), anchors);
  const segments = glob.split('/').filter(Boolean);
  const names = segments.filter(segment => segment !== '**').map(nameFor);
  if (!names.length) names.push('src');
  const endsInFolder = glob.endsWith('/') || segments.at(-1) === '**';
  const steps = ['.', ...names, ...(endsInFolder ? ['sample.txt'] : [])].join('/');
  // A leading `//**` starts anywhere, so the project is the natural place.
  const inProject = pattern.startsWith('//**') ? [pathFrom(anchors.project, steps)] : [];
  return [...inProject, pathFrom(anchors.project, pathFrom(base, steps)), pattern];
}

function nameFor(segment: string): string {
  if (segment === '*') return 'sample';
  const tokens = globTokens(segment);
  const characters = tokens.map((token, index) => {
    const accepts = characterStep(token);
    if (accepts !== ANY_RUN) return [...Array.from(token.replace(/^[[\\]|\?/, '')), 'x', '0'].find(accepts) ?? '';
    const isWholePart = [tokens[index - 1], tokens[index + 1]].every(next => next === undefined || next === '.');
    return isWholePart ? 'sample' : '';
  });
  return characters.join('') || 'sample';
}
