const TOOLS = ['jq', 'yq'];
const INTERPRETERS = ['python3', 'python', 'node', 'perl', 'ruby'];

function named(programs: string[], code: string): string[] {
  const words = new Set(code.replace(/^\s*#.*/gm, '').split(/[^\w./-]+/));
  return programs.filter(program => words.has(program));
}

const isShellScript = ({ path, text }: Script) => /\.(ba|z)?sh$/.test(path) || /^#!.*\b(ba|da|z)?sh\b/.test(text);

interface Script {
  path: string;
  text: string;
}

/** The programs that a hook leans on and a machine may lack. Its own interpreter is not one: no script can check for that. */
export function helperPrograms(command: string, scripts: Script[]): string[] {
  const inScripts = scripts.flatMap(script =>
    named(isShellScript(script) ? [...TOOLS, ...INTERPRETERS] : TOOLS, script.text),
  );
  return [...named(TOOLS, command), ...inScripts];
}
