// PreToolUse hook: keeps Claude's edit tools away from some files. It does not see what a Bash command writes.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';

// Each is matched against whole segments of the path. * stands for any text in a segment, and ! makes an exception.
const PROTECTED = ['.env'];

const { tool_input, cwd } = JSON.parse(readFileSync(0, 'utf8'));
const file = resolve(cwd, tool_input.file_path ?? tool_input.notebook_path);
const paths = [file, existsSync(file) ? realpathSync(file) : file].map(path =>
  relative(process.env.CLAUDE_PROJECT_DIR, path).replaceAll('\\', '/'),
);

function matches(pattern, path) {
  const literal = pattern.replace(/^[!/]+|\/$/g, '').replace(/[^\w*/]/g, '\\$&');
  return new RegExp(`(^|/)${literal.replaceAll('*', '[^/]*')}(/|$)`, 'i').test(path);
}

for (const path of paths) {
  const pattern = PROTECTED.findLast(candidate => matches(candidate, path));
  if (pattern && !pattern.startsWith('!')) {
    console.error(`${path} is protected (${pattern}). If it must change, ask the user to edit it.`);
    process.exit(2);
  }
}
