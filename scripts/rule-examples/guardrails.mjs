import fs from 'node:fs';
import { file, handler, hooksOn, SETTINGS } from './forms.mjs';

const RULE_FILE = '.claude/hookwright/guardrails.json';
const HOOK_FILE = '.claude/hooks/guardrails.cjs';
const OLD_SCRIPT = '.claude/hooks/protect-files.mjs';

const read = path => fs.readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const { version } = JSON.parse(read('package.json'));
const firstLine = release => `// Hookwright guardrails ${release}`;
const running = script => `{ "type": "command", "command": "node", "args": ["\${CLAUDE_PROJECT_DIR}/${script}"] }`;
const ruleFile = guardrails => `{ "version": 1, "guardrails": [${guardrails}] }`;

const NO_PUBLISH = '{ "runs": ["npm publish"], "then": "block" }';
const INSTALLED = {
  [SETTINGS]: hooksOn('PreToolUse', `{ "hooks": [${running(HOOK_FILE)}] }`),
  [HOOK_FILE]: `${firstLine(version)}\n`,
  [RULE_FILE]: ruleFile(NO_PUBLISH),
};

const listed = text => ({ text, saved: ruleFile });
const guardrails = (wrong, right) => file(RULE_FILE, listed(wrong), listed(right), { files: INSTALLED });
const named = (name, program) => `{ "name": "${name}", "runs": ["${program} publish"], "then": "block" }`;
const pushes = (first, second) =>
  `{ "runs": ["git push"], "then": "${first}" },\n{ "runs": ["git push --force"], "then": "${second}" }`;
const generatedBy = (release, note) => ({ text: firstLine(release), note, saved: text => `${text}\n` });

export default {
  'broken-guardrails': guardrails(NO_PUBLISH.replace('runs', 'run'), NO_PUBLISH),
  'duplicate-guardrail-name': guardrails(
    `${named('publish', 'npm')},\n${named('publish', 'cargo')}`,
    `${named('npm', 'npm')},\n${named('cargo', 'cargo')}`,
  ),
  'guardrail-as-permission': file(
    RULE_FILE,
    {
      ...listed('{ "changes": ["docs/**"], "then": "allow" }'),
      files: { [SETTINGS]: INSTALLED[SETTINGS], [HOOK_FILE]: INSTALLED[HOOK_FILE] },
    },
    { text: '{ "permissions": { "allow": ["Edit(docs/**)"] } }', note: `in \`${SETTINGS}\``, path: SETTINGS },
  ),
  'guardrail-never-holds': guardrails(NO_PUBLISH.replace('npm publish', 'Bash(npm publish:*)'), NO_PUBLISH),
  'guardrails-not-enforced': file(
    RULE_FILE,
    { ...listed(NO_PUBLISH), note: 'written by hand, with no hook' },
    { ...listed(NO_PUBLISH), note: 'after `hookwright add guardrails`', files: INSTALLED },
  ),
  'hidden-guardrail': guardrails(pushes('block', 'ask'), pushes('ask', 'block')),
  'old-guard-script': handler(
    'PreToolUse Edit|Write',
    {
      text: running(OLD_SCRIPT),
      files: { [OLD_SCRIPT]: read('test/fixtures/released/protect-files-0.1.0.txt').replace("['.env']", '[]') },
    },
    { text: running(HOOK_FILE), note: 'after `hookwright add protect-files --replace`', files: INSTALLED },
  ),
  'outdated-guardrails-hook': {
    ...file(
      HOOK_FILE,
      generatedBy('0.1.0'),
      { ...generatedBy('<your version>', 'after `hookwright check --fix`'), files: INSTALLED },
      { files: INSTALLED },
    ),
    language: 'js',
  },
};
