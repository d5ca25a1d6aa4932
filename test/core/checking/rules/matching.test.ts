import { command, settings } from '../../../support/cli.mjs';
import { testRule } from '../../../support/rules';

const matching = (matcher, event = 'PreToolUse') => settings(event, command('true'), matcher);
const when = (rule, matcher?, event = 'PreToolUse') => settings(event, command('true', { if: rule }), matcher);
const each = (make, values) => Object.fromEntries(values.map(value => [value, make(value)]));

testRule('matcher-case', {
  fires: {
    alone: {
      given: matching('bash'),
      at: 'bash',
      message: '"bash" matches no tool, so this hook never runs. Names are case-sensitive: use "Bash".',
      fixed: '"Bash"',
    },
    'in a list': { given: matching('Edit | write'), at: 'write', severity: 'warning', fixed: '"Edit | Write"' },
    'in a regex': {
      given: matching('^(edit|write)$'),
      at: '"^(edit|write)$"',
      severity: 'warning',
      fixed: '^(Edit|Write)$',
    },
    'a source': { given: matching('Startup', 'SessionStart'), at: 'Startup', fixed: 'startup' },
  },
  quiet: {
    ...each(matching, ['Bash|bash', 'mcp__.*__write', '.*write.*', '[Bb]ash']),
    'an agent of our own': matching('explore', 'SubagentStop'),
  },
});

testRule('matcher-near-miss', {
  fires: {
    'a slip': { given: matching('Bsah'), at: 'Bsah', fixed: '"Bash"' },
    'a space': { given: matching('Edit Write'), at: '"Edit Write"', fixed: '"Edit|Write"' },
    slashes: { given: matching('/Write/'), at: '"/Write/"', fixed: '"Write"' },
    'a myth': { given: matching('Shell'), at: 'Shell', message: /"Bash"/ },
    'a tool on SessionStart': { given: matching('Bash', 'SessionStart'), at: 'Bash' },
    'a source': {
      given: matching('startup|resum', 'SessionStart'),
      at: 'resum',
      severity: 'warning',
      fixed: 'startup|resume',
    },
  },
  quiet: {
    ...each(matching, ['Task', 'BrandNewTool', 'Edit, Write', 'Bash|Shell', 'MultiEdit', 'TaskGet']),
    'a newer source': matching('teleport', 'SessionStart'),
  },
});

testRule('retired-tool', {
  fires: {
    'in place of Edit': { given: matching('MultiEdit|Write'), at: 'MultiEdit', fixed: '"Edit|Write"' },
    alone: { given: matching('MultiEdit'), at: 'MultiEdit', severity: 'warning' },
  },
  quiet: each(matching, ['Task', 'Edit|MultiEdit|Write', 'Read|LS']),
});

const moved = (matcher, fixed?) => ({ given: matching(matcher), at: JSON.stringify(matcher), fixed });
testRule('pattern-in-matcher', {
  fires: {
    'a permission rule': moved('Bash(git *)', '"if": "Bash(git *)"'),
    'two rules': moved('Edit(*.ts)|Write(*.ts)', '"matcher": "Edit|Write"'),
    'a star': moved('Bash(*)', '"matcher": "Bash"'),
    'a glob': moved('*.ts', '"if": "Write(*.ts)"'),
    'a file regex': moved('\\.ts$'),
    'an expression': moved('tool == "Bash" && tool_input.command matches "rm"'),
    'a tool that takes no pattern': moved('WebFetch(domain:a.com)'),
    'one part of a list': { ...moved('Edit|Bash(git:*)'), severity: 'warning' },
  },
  quiet: each(matching, [
    'Bash(Output)?',
    'Web(Fetch|Search)',
    'Bash*',
    'Edit.*',
    'mcp__.*',
    '.*',
    'Task(Create|Update)',
  ]),
});

testRule('invalid-regex', {
  fires: {
    'an open group': moved('(Edit|Write'),
    stars: moved('**', '"*"'),
    backtracking: { ...moved('^(\\w+)+!$'), severity: 'warning' },
  },
  quiet: each(matching, ['*', '(Edit|Write)+', '*.ts']),
});

testRule('mcp-server-matcher', {
  fires: {
    alone: { given: matching('mcp__github'), at: 'mcp__github', fixed: '"mcp__github__.*"' },
    'in a list': {
      given: matching('Edit, mcp__db__'),
      at: 'mcp__db__',
      severity: 'warning',
      fixed: '"^(Edit|mcp__db__.*)$"',
    },
  },
  quiet: each(matching, ['mcp__github__.*', 'mcp__github__*', 'mcp__brave-search__query']),
});

testRule('ignored-matcher', {
  fires: { Stop: { given: matching('Bash', 'Stop'), at: '"Bash"', fixed: true } },
  quiet: each(matcher => matching(matcher, 'Stop'), ['', '*', '.*']),
});

testRule('if-outside-tool-event', {
  fires: { Stop: { given: when('Bash', undefined, 'Stop'), at: '"Bash"' } },
  quiet: { PermissionRequest: when('Bash', undefined, 'PermissionRequest'), empty: when('', undefined, 'Stop') },
});

const rule = (text, fixed?) => ({ given: when(text), at: JSON.stringify(text), fixed });
testRule('if-several-rules', {
  fires: {
    or: rule('Bash(git *) || Bash(rm *)', '"if": "Bash(rm *)"'),
    and: rule('Bash(git *) && Bash(* push)'),
    names: rule('Edit|Write', '"if": "Write"'),
  },
  quiet: each(when, ['Bash(a | b)', 'Bash(cd * && make)']),
});

testRule('if-never-matches', {
  fires: {
    case: rule('bash(git *)', '"Bash(git *)"'),
    'no tool': rule('git push *'),
    unclosed: rule('Bash(git *'),
    braces: rule('Edit(*.{ts,js})'),
    'a domain': rule('WebFetch(domain:a.com)'),
    'a server': rule('mcp__github'),
  },
  quiet: each(when, [
    'Bash(git:*)',
    'Task',
    'BrandNewTool',
    'mcp__github__create_issue',
    'WebFetch(*)',
    'Edit(src/**)',
  ]),
});

testRule('if-outside-matcher', {
  fires: {
    'another tool': { given: when('Bash(git *)', 'Edit|Write'), at: '"Bash(git *)"' },
    'Edit without Write': { given: when('Edit(*.ts)', 'Edit|Write'), at: '"Edit(*.ts)"', severity: 'warning' },
  },
  quiet: {
    'the same tool': when('Bash(git *)', 'Bash|Edit'),
    'an alias': when('Task', 'Agent'),
    both: settings(
      'PreToolUse',
      ['Edit(*.ts)', 'Write(*.ts)'].map(text => command('true', { if: text })),
      'Edit|Write',
    ),
  },
});

const watching = (matchers, others = {}) => ({
  hooks: { FileChanged: matchers.map(matcher => ({ matcher, hooks: [command('true')] })), ...others },
});
const atStart = text => settings('SessionStart', command(text)).hooks;

testRule('unwatched-matcher', {
  fires: {
    'no matcher': { given: watching([undefined]), at: '"FileChanged"' },
    'a star': { given: watching(['*']), at: '"*"' },
    'a pattern': { given: watching(['.*json', '.env']), at: '".*json"' },
    'names in a regex': { given: watching(['^a\\.txt$|b\\.md']), at: '"^a\\\\.txt$|b\\\\.md"', fixed: '"a.txt|b.md"' },
    'a path': { given: watching(['src/.env']), at: '"src/.env"', message: /name alone/ },
    'a start that adds no paths': { given: watching(['*'], atStart('date')), at: '"*"' },
  },
  quiet: {
    names: watching(['.env|package.json']),
    'an escaped first dot': watching(['\\.env']),
    'a path with its name': watching(['src/.env|.env']),
    'a file that another matcher names': watching(['.env', undefined, '^\\.env$']),
    'a watched folder': { files: { '.claude/settings.json': watching(['src|.*ts']), 'src/a.ts': '' } },
    'a script that adds paths': {
      files: { '.claude/settings.json': watching([undefined], atStart('sh ./w.sh')), 'w.sh': 'echo watchPaths' },
    },
  },
});
