// The hook that enforces guardrails. scripts/guard-bundle.mjs bundles it into one file, which a project commits.
import { readFileSync, writeSync } from 'node:fs';
import { answerTo } from '../core/guardrails/answer';
import { pathOf, type Facts } from '../core/guardrails/facts';
import { judge, type Call, type Decision } from '../core/guardrails/judge';
import { readRules, RULE_FILE } from '../core/guardrails/rules';
import { samePath } from '../core/paths';
import { valueAt } from '../core/spec/shape';
import { factsOfMachine } from '../node/files/machine-facts';
import { absolutePath } from '../node/files/paths';
import { decodeText, textOf } from '../node/files/read-text';
import { gitWith } from '../node/run/ask-git';

/** `homedir` looks at this variable first too, and loading its module takes longer than the look. */
function homeFolder(): string {
  const named = process.env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'];
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- see above
  return named || (require('node:os') as typeof import('node:os')).homedir();
}

/** Every call is blocked, apart from those that repair the file. */
function whileBroken(file: string, fault: string, call: Call, facts: Facts): Decision | undefined {
  const named = valueAt(call.tool_input, 'file_path');
  const path = typeof named === 'string' && pathOf(named, call.cwd ?? facts.project, facts);
  if (!path || !samePath(facts.realPath(path), facts.realPath(file)))
    return {
      then: 'block',
      why: `${fault}. Every call is blocked until that file is repaired, with Read and Edit or Write.`,
    };
  return call.tool_name === 'Read' ? undefined : { then: 'ask', why: `${fault}. This call changes that file.` };
}

function decide(): Decision | undefined {
  const call = JSON.parse(decodeText(readFileSync(0))) as Call;
  if (typeof call.tool_name !== 'string') throw new Error('Its input names no tool.');
  const project = absolutePath(process.env.CLAUDE_PROJECT_DIR || process.cwd());
  const facts = factsOfMachine(project, absolutePath(homeFolder()), gitWith(process.env));
  const file = absolutePath(__dirname, '../..', RULE_FILE);
  const text = textOf(file);
  if (text === undefined) return whileBroken(file, `${file} is missing or cannot be read`, call, facts);
  const rules = readRules(text);
  if (rules.fault) return whileBroken(file, `${file}, line ${rules.fault.line}: ${rules.fault.message}`, call, facts);
  return judge(rules.guardrails, call, facts);
}

// Until there is an answer the call is blocked: any other failing exit code would let it through.
process.exitCode = 2;
try {
  const { code, stdout, stderr } = answerTo(decide());
  if (stdout) writeSync(1, stdout);
  if (stderr) writeSync(2, stderr);
  // The answer is written, so Node need not tidy up.
  process.exit(code);
} catch (error) {
  writeSync(2, `The guardrails hook failed, so the call is blocked. ${String(error)}\n`);
}
