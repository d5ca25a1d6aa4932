import { basename } from 'pathe';
import { pathFrom } from '../../../paths';
import { EDITING_TOOLS } from '../../../spec/tools';
import type { ProgramCall } from '../../code/reading';
import { eachCode, servedBy, type HookCode } from '../hook-code';
import type { Hit, Rule, RuleContext } from '../rule';

const RUNNER = /^(npx|bunx|uvx|(pnpm|npm) exec|(uv|poetry) run|python3? -m)( -\S+)* /;
const FORMATTER =
  /^((prettier|gofmt|goimports|shfmt)(?=.* (--write|-w)\b)|biome (format|check)(?=.* --write)|eslint(?=.* --fix\b)|black|isort|(ruff|mix|dotnet) format|(go|deno) fmt|(npm|pnpm|yarn|bun)( run)? (format|fmt))(?= |$)/;
const CHANGES_NOTHING = / --(check|diff|version|help|verify-no-changes)\b/;
const RUFF_SETTINGS = ['pyproject.toml', 'ruff.toml', '.ruff.toml'];

/** The call as a line, less what only finds the program. `?` stands for a word that is not known. */
function lineOf({ words: [program = '?', ...args], open }: ProgramCall): string {
  return [basename(program), ...args.map(arg => arg ?? '?'), ...(open ? '?' : '')].join(' ').replace(RUNNER, '');
}

function formatsEverything(line: string): boolean {
  const formatter = FORMATTER.exec(line)?.[0];
  if (!formatter || CHANGES_NOTHING.test(line)) return false;
  const args = line.slice(formatter.length).match(/\S+/g) ?? [];
  return args.every(arg => /^-.|^\.\/?$|^\.\/\.\.\.$|\*\*|\/$|^src$/.test(arg));
}

function removesImports(line: string, { reading }: HookCode, { project, facts }: RuleContext): boolean {
  if (!/^ruff (?!format).*--fix(-only)?( |$)/.test(line) || /--(config|(un)?fixable)/.test(line)) return false;
  const selected = /--select[ =](\S+)/.exec(line)?.[1];
  if (selected && !/\b(F\d*|ALL)\b/.test(selected)) return false;
  const settings = RUFF_SETTINGS.map(name => facts.read(pathFrom(project, name)) ?? '');
  return ![reading.live, ...settings].some(text => text.includes('F401'));
}

function adviceOn(call: ProgramCall, code: HookCode, context: RuleContext): Hit | [] {
  const line = lineOf(call);
  if (removesImports(line, code, context))
    return code.hit(
      call.at,
      'After each edit, this removes an import that Claude has added and will use in its next edit. Add --unfixable F401.',
    );
  if (!formatsEverything(line)) return [];
  return code.hit(
    call.at,
    'This is given no file, so after each edit it also rewrites files that Claude did not touch. Pass it tool_input.file_path from the payload.',
  );
}

export const formatterAfterEdit: Rule = {
  id: 'formatter-after-edit',
  severity: 'hint',
  description:
    'A formatter that changes too much after each edit. One that is given no file, as in `prettier --write .`, rewrites the whole project. `ruff check --fix` removes an import before Claude has written its use.',
  check: eachCode((code, context) => {
    const followsEdits = servedBy([code.site.hook]).tools?.some(tool => EDITING_TOOLS.includes(tool));
    if (code.event.name !== 'PostToolUse' || !followsEdits || code.served().events.size > 1) return [];
    const hits = code.reading.programCalls.flatMap(call => adviceOn(call, code, context));
    return hits.filter((hit, index) => hits.findIndex(({ message }) => message === hit.message) === index);
  }),
};
