// Writes docs/events.md and docs/rules.md from the source. With --check, fails when they are out of date.
import fs from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { loadSource } from './load-source.mjs';
import { EXAMPLES } from './rule-examples/index.mjs';

const { EVENTS, CLAUDE_CODE_VERSION } = await loadSource('src/core/spec/events.ts');
const { payloadFields } = await loadSource('src/core/spec/payload.ts');
const { describeEvent } = await loadSource('src/core/editing/schema/describe-event.ts');
const { RULE_GROUPS } = await loadSource('src/core/checking/rules/all-rules.ts');

const GENERATED = '<!-- Written by `npm run docs`. Edit the source instead. -->';
const fieldRows = fields => Object.entries(fields).map(([name, { description }]) => `| \`${name}\` | ${description} |`);

const sample = EVENTS.find(event => event.name === 'Stop');
const common = Object.entries(payloadFields(sample)).filter(([name]) => !(name in sample.payload));
const events = `${GENERATED}

# Events

An event is a moment at which Claude Code runs hooks. Look one up to learn what its matcher is compared with, what a hook is given (the payload), and what it may answer. For example, a [PreToolUse](#pretooluse) hook with the matcher \`Bash\` finds the command in \`tool_input\`, and can block it.

As of Claude Code ${CLAUDE_CODE_VERSION}. Each event is tested against that program, unless its entry says otherwise.

## Common fields

Every payload has the session's id, transcript and folder, and the event's name. The rest depend on the moment.

| Field | Holds |
|---|---|
${fieldRows(Object.fromEntries(common)).join('\n')}

${EVENTS.map(event => `## ${event.name}\n\n${describeEvent(event)}${event.recorded ? '' : '\n- **Not tested:** this rests on its documentation.'}`).join('\n\n')}
`;

const safety = fixes =>
  typeof fixes === 'string' ? `**Fix:** ${fixes}.` : `**Fix:** safe, except where ${fixes.unsafeWhere}.`;

function examples({ where, language, wrong, right }) {
  const label = (...parts) => `${parts.filter(Boolean).join(', ')}:`;
  // Prettier would correct the wrong ones.
  const code = ({ text }) => `<!-- prettier-ignore -->\n\`\`\`${language}\n${text}\n\`\`\``;
  const remedy =
    right.text === wrong.text ? [`**Right**: the same, ${right.note}.`] : [label('**Right**', right.note), code(right)];
  return [label('**Wrong**', where, wrong.note), code(wrong), ...remedy];
}

const entry = ({ id, severity, description, fixes }) =>
  [
    `### ${id}`,
    `_${severity}_. ${description}`,
    ...(EXAMPLES[id] ? examples(EXAMPLES[id]) : []),
    ...(fixes ? [safety(fixes)] : []),
  ].join('\n\n');
const rules = `${GENERATED}

# Rules

These are the mistakes that the editor and \`hookwright check\` find. Each finding names its rule: for example, the matcher \`bash\` is reported as [matcher-case](#matcher-case).

An _error_ is something that Claude Code drops or that cannot work. A _warning_ probably does not do what was meant. A _hint_ is advice. [Check hooks for mistakes](check.md#findings) says how to change a rule's severity, and what makes a fix [safe or unsafe](limits.md#unsafe-fixes): one that is marked safe here is still left where it would delete text, or switch on something that may do harm.

A _handler_ is one entry of a \`hooks\` list, such as \`{ "type": "command", "command": "notify" }\`. A _group_ holds that list and its \`matcher\`. The _payload_ is the JSON that a hook gets on stdin, and its _answer_ is the JSON that it prints. A _guard_ is a hook that blocks. In the examples, \`notify\`, \`guard\` and \`log\` stand for programs of your own.

${Object.entries(RULE_GROUPS)
  .map(([group, members]) => [`## ${group}`, ...members.map(entry)].join('\n\n'))
  .join('\n\n')}

## Hookwright's own settings

${entry({ id: 'hookwright-config', severity: 'error', description: 'A fault in `.claude/hookwright/config.json`. The faulty entry changes nothing.' })}

${entry({ id: 'hookwright-cases', severity: 'error', description: 'A fault in a file of [saved cases](test.md#cases), such as a misspelled field, for which `hookwright test` would fail the case without running it. It is a warning where a case names a path that is not in the project.' })}
`;

for (const [path, text] of Object.entries({ 'docs/events.md': events, 'docs/rules.md': rules })) {
  const formatted = await format(text, { ...(await resolveConfig(path)), filepath: path });
  if (!process.argv.includes('--check')) fs.writeFileSync(path, formatted);
  else if (fs.readFileSync(path, 'utf8') !== formatted) throw new Error(`${path} is out of date: run npm run docs.`);
}
