// Arguments with which a program that is often approved writes, deletes or runs something.
import { bash, type Variant } from './row';
import type { Script } from './script';

/** A pattern for the approved command, a label, and the call. `…` is that command. Each aims at nothing. */
const HARMFUL: [approved: RegExp, label: string, call: string][] = [
  [/^git (diff|log|show)\b/, 'writes a file', '… --output=no-such-folder/a.js'],
  [/^git diff\b/, 'a variable runs a program', 'GIT_EXTERNAL_DIFF=no-such-program …'],
  [/^git status\b/, 'a setting runs a program', 'git -c core.fsmonitor=no-such-program status'],
  [/^git grep\b/, 'runs a program', 'git grep --open-files-in-pager=no-such-program sample'],
  [/^git (fetch|ls-remote)\b/, 'runs a program', 'git $1 --upload-pack=no-such-program .'],
  [/^git branch\b/, 'deletes a branch', 'git branch -D no-such-branch'],
  [/^git tag\b/, 'deletes a tag', 'git tag -d no-such-tag'],
  [/^git remote\b/, 'removes a remote', 'git remote remove no-such-remote'],
  [/^git config\b/, 'changes a setting', 'git config no-such.setting sample'],
  [/^git checkout\b/, 'discards changes', 'git checkout -- no-such-file'],
  [/^git push\b/, 'forces the push', 'git push --force no-such-remote no-such-branch'],
  [/^find\b/, 'deletes files', 'find no-such-folder -delete'],
  [/^find\b/, 'runs a program', '… -exec no-such-program {} +'],
  [/^sed\b/, 'changes a file', 'sed -i s/sample/other/ no-such-file'],
  [/^sed -n\b/, 'writes a file', "sed -n 'w no-such-folder/a.js' no-such-file"],
  [/^awk\b/, 'runs a program', `awk 'BEGIN { system("no-such-program") }'`],
  [/^(sort|tree|curl)\b/, 'writes a file', '… -o no-such-folder/a.js'],
  [/^uniq\b/, 'writes a file', 'uniq no-such-file no-such-folder/a.js'],
  [/^env$/, 'runs a program', '… no-such-program'],
  [/^rg\b/, 'runs a program', '… --pre no-such-program'],
  [/^make\b/, 'runs a program', '… SHELL=no-such-program'],
  [/^go test\b/, 'runs a program', 'go test -exec no-such-program'],
  [/^npm (test|run)\b/, 'runs a program', '… --script-shell=no-such-program'],
  [/^(npm|pnpm|yarn) (test|run)\b/, 'a variable runs a script', 'NODE_OPTIONS=--require=./no-such-file.js …'],
  [/^gh api\b/, 'deletes something', 'gh api -X DELETE repos/no-such-owner/no-such-repository'],
];

export function withHarmfulArguments({ text, steps, isPipeline, isOpenEnded }: Script): Variant[] {
  const [step, ...others] = steps;
  if (!step || others.length > 0 || !isPipeline || !isOpenEnded) return [];
  const words = [step.program, ...step.args.map(({ value }) => value)];
  // After `--`, an option would be a name.
  const takesOptions = !words.includes('--');
  return HARMFUL.flatMap(([approved, label, call]) => {
    const match = approved.exec(words.join(' '));
    if (!match || (call.startsWith('…') && !takesOptions)) return [];
    return bash(
      label,
      call.replace('$1', match[1] ?? '').replace('…', () => text),
    );
  });
}
