import type { Reading } from '../../checking/code/reading';
import { readRules } from '../../guardrails/rules';

// A guard names these programs in its patterns too, so a name counts only where it is started.
const GIT_PROGRAMS = ['git', 'gh'];
const WRITING_PROGRAMS = ['tee', 'touch', 'mkdir', 'cp', 'mv', 'rm', 'ln', 'sqlite3'];

const ASKS_GIT = [
  /\.git\/HEAD|rev-parse|symbolic-ref|--show-current/,
  /\b(exec|spawn|run|check_output|Popen|popen|getoutput)\w*\(\s*\[?\s*f?["'`]git\b/,
  /\b(import git|from git import|simple-git)\b/,
];

const WRITES = [
  /\b(writeFile|appendFile|createWriteStream|mkdir|rename|copyFile|unlink)(Sync)?\(/,
  /\b(write_text|write_bytes|makedirs|touch|FileHandler|Bun\.write)\(/,
  /\bopen(Sync)?\(.*["'][wax][bt+]*["']/,
];
/** To a variable or a path, and not to a device or another stream. */
const REDIRECTS_TO_FILE = /(?<![=<-])>>?\s*["']?(?!\/dev\/)[$~./\w]/;

/** Guardrails write nothing, so only their conditions count. */
function rulesAskGit(ruleFile: string): boolean {
  const read = readRules(ruleFile);
  const uses = (field: string) => !read.fault && read.guardrails.some(guardrail => field in guardrail);
  return uses('branch') || uses('committed');
}

/** Whether a hook may ask git or write files, so that its runs belong in a scratch project. Unread code may do both. */
export function usesProject(reading: Reading | undefined): boolean {
  if (!reading) return false;
  const { unread, failed, programs, units, live, guardrails } = reading;
  if (failed || unread.length > 0 || (guardrails && rulesAskGit(guardrails))) return true;
  if (programs.some(({ name }) => GIT_PROGRAMS.includes(name) || WRITING_PROGRAMS.includes(name))) return true;
  const isAllShell = units.every(({ language }) => language.endsWith('sh'));
  const hasShellScript = units.some(({ language, whole }) => language.endsWith('sh') && whole.file.path);
  if ((isAllShell || hasShellScript) && REDIRECTS_TO_FILE.test(live)) return true;
  return [...ASKS_GIT, ...WRITES].some(pattern => pattern.test(live));
}
