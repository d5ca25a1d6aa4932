import { bash, BASH_IN, beside, inline, node, NODE_IN, python, PYTHON_IN } from '../../../support/hook-scripts';
import { testRule } from '../../../support/rules';

const inBash = text => bash(`${BASH_IN}${text}`);
const inPython = text =>
  python(`${PYTHON_IN}import os, shlex, subprocess\ncmd = data["tool_input"]["command"]\n${text}`);
const inNode = text =>
  node(`${NODE_IN}const cp = require('node:child_process');\nconst cmd = data.tool_input.command;\n${text}`);

/** Each line is a case of its own, and is underlined whole unless ‹ and › mark a part. */
const firing = (layout, lines) =>
  Object.fromEntries(
    lines.map(line => [line, { given: layout(line.replace(/[‹›]/g, '')), at: /‹(.*)›/s.exec(line)?.[1] ?? line }]),
  );
const quiet = (layout, lines) => Object.fromEntries(lines.map(line => [line, layout(line)]));

testRule('executes-input', {
  fires: {
    'one path of several': {
      given: inBash('[[ $cmd == "env "* ]] && eval "$cmd"'),
      at: 'eval "$cmd"',
      message: /^tool_input\.command can be run as code/,
    },
    ...firing(inBash, [
      'eval "words=($cmd)"',
      'builtin eval "${cmd#env }"',
      'bash -c "$cmd"',
      'timeout 5 bash -o pipefail -xc "$cmd"',
      'sudo -u nobody sh -c "echo $cmd"',
      'echo "$cmd" | ‹sh›',
      'bash -s <<<"$cmd"',
      'echo "$cmd" | ‹bash -e›',
      'bash -c -- "$cmd"',
      '"${SHELL:-sh}" -c "$cmd"',
      'ssh -p 22 host.invalid "$cmd"',
      '[[ $cmd =~ ^env(.*) ]] && ‹eval "${BASH_REMATCH[1]}"›',
      '[[ $cmd =~ ^go:(on|.+)$ ]] && ‹eval "${BASH_REMATCH[1]}"›',
      '[[ $cmd =~ ^go:(r|m)+$ ]] && ‹eval "${BASH_REMATCH[0]}"›',
      '[[ $cmd =~ ^go:($WORDS)$ ]] && ‹eval "${BASH_REMATCH[1]}"›',
      '[[ $cmd =~ ^go:(on|off) ]] && ‹eval "$cmd"›',
      'read <<<"$cmd"; ‹eval "$REPLY"›',
      'line="a X"; ‹eval "${line/X/$cmd}"›',
      'eval "$(echo X | sed "s/X/$cmd/")"',
      'eval "$(sed "s/[^a-z]*//" <<<"$cmd")"',
      'eval "$(tr -cd "[:print:]" <<<"$cmd")"',
      'source <(echo "$cmd")',
      'bash <(echo "$cmd")',
      '$cmd',
      'env ${cmd#env }',
      'read -ra words <<<"$cmd"; ‹"${words[@]}"›',
      'set -- $cmd; shift; ‹"$@"›',
      'trap "echo $cmd" EXIT',
      `python3 -c "print('$cmd')"`,
      `uv run python -c "json.loads('''$input''')"`,
      'node -e "console.log(\'$cmd\')"',
      'osascript -e "display notification \\"$cmd\\""',
      'run() { ‹eval "$1"›; }; run "$cmd"; run "$cmd x"',
      'while read -r part; do ‹eval "$part"›; done < <(echo "$cmd" | tr ";" "\\n")',
    ]),
    ...firing(inline, [`jq -r .tool_input.file_path | ‹xargs -I{} sh -c 'wc {}'›`]),
    ...firing(inPython, [
      'subprocess.run(cmd, shell=True)',
      'subprocess.check_output(f"which {cmd.split()[0]}", shell=True)',
      'subprocess.run(["bash", "-c", cmd])',
      'subprocess.run(shlex.split(cmd))',
      'subprocess.run(["sh"], input=cmd)',
      'os.system("echo " + cmd)',
      'os.system("echo {0!r}".format(cmd))',
      'os.system(shlex.split(cmd).pop())',
      'os.system("echo " + json.dumps({"a": [cmd]}))',
      'os.execl("/bin/sh", "sh", "-c", cmd)',
      'assert ‹os.system(cmd)› == 0',
      'options = {"shell": True}\n‹subprocess.run(f"echo {cmd}", **options)›',
      'child = subprocess.Popen(["sh"], stdin=subprocess.PIPE)\n‹child.communicate(cmd)›',
      'import threading\nthreading.Thread(target=lambda c: ‹os.system(c)›, args=(cmd,))',
      'os.popen(" ".join(["echo", cmd]))',
      'if cmd.startswith("x"):\n    ‹exec(cmd[1:])›',
    ]),
    ...firing(inNode, [
      'cp.execSync(`echo ${JSON.stringify(cmd)}`)',
      'cp.exec(cmd, () => {})',
      'cp.spawnSync("echo", [cmd], { shell: true })',
      'cp.execFileSync("sh", ["-c", cmd])',
      'const run = require("util").promisify(cp.exec); ‹run(cmd)›',
      'cp.spawn("sh").stdin.end(cmd)',
      'Bun.spawnSync(["sh", "-c", cmd])',
      'new Deno.Command("sh", { args: ["-c", cmd] })',
      'require("shelljs").exec(cmd)',
      'cmd.replace(/`(.*)`/, (_, inner) => ‹cp.execSync(inner)›)',
      'const o = { cmd }; o.self = o; ‹cp.execSync("echo " + JSON.stringify(o))›',
      'eval(cmd)',
      'new Function("a", cmd)',
    ]),
    'a sourced file': {
      given: beside(inBash('. "$(dirname "$0")/lib.sh"\nexpand "$cmd"'), { 'lib.sh': 'expand() { eval "echo $1"; }' }),
      at: 'eval "echo $1"',
    },
    'a script behind a wrapper': {
      given: beside(bash('exec python3 "$(dirname "$0")/a.py"'), { 'a.py': `${PYTHON_IN}eval(data["prompt"])` }),
      at: 'eval(data["prompt"])',
    },
    'an import': {
      given: beside(inPython('from lib import run\nrun(cmd)'), {
        'lib.py': 'import os\ndef run(c):\n    os.system(c)',
      }),
      at: 'os.system(c)',
    },
    'a script that Python starts': {
      given: beside(inPython('subprocess.run(["bash", "a.sh", cmd])'), { 'a.sh': 'eval "$1"' }),
      at: 'eval "$1"',
    },
  },
  quiet: {
    ...quiet(inBash, [
      'grep -c -- "$cmd" list; echo "$cmd" | shellcheck -; logger "$cmd"',
      `bash -c 'echo "$1"' _ "$cmd"`,
      `python3 -c 'import sys; print(sys.argv[1])' -c "$cmd"`,
      `echo "$cmd" | python3 -c 'import sys; print(sys.stdin.read())'`,
      `python3 - "$cmd" <<'EOF'\nprint(1)\nEOF`,
      `echo "$cmd" | perl -pe 's/a/b/' | xargs`,
      `echo "$cmd" | xargs -I{} sh -c 'wc "$1"' _ {}`,
      'bash -n -c "$cmd"; bash -n <<<"$cmd"',
      'command -v "$cmd"',
      '[[ "$cmd" =~ ^go:(on|off)[[:space:]]*$ ]] && eval lamp "${BASH_REMATCH[1]}"',
      `"$PYTHON" -c 'print(1)' "$cmd"; echo "$cmd" | ssh host.invalid cat`,
      'eval "echo $(tr -cd a-z <<<"$cmd") $(sed "s/[^a-z]//g" <<<"$cmd") ${cmd//[^a-z]/}"',
      `eval "$(jq -r '@sh "cmd=\\(.tool_input.command)"' <<<"$input")"`,
      'eval "echo $(printf %q "$cmd") ${cmd@Q} ${#cmd}"',
      `eval 'copy=$cmd'; eval "$(direnv export bash)"`,
      'sh -c "touch $(jq -r .session_id <<<"$input")"',
      'file=$(jq -r .tool_input.file_path <<<"$input"); "$(dirname "$file")/bin/lint" "$file"',
      'case $cmd in npm*) check="npm test" ;; *) check=make ;; esac; eval "$check"',
    ]),
    ...quiet(inPython, [
      'subprocess.run(["grep", cmd], input=cmd)',
      'subprocess.run(f"echo {shlex.quote(cmd)} {len(cmd)}", shell=True)',
      'subprocess.run("grep x", shell=True, input=cmd)',
      'subprocess.run(shlex.split(f"grep x {cmd}"))',
      'subprocess.run(["grep"] + cmd.split())',
      'subprocess.run(["grep", *cmd.split()], shell=False)',
      'os.system(json.load(open("checks.json"))[cmd])',
    ]),
    ...quiet(inNode, [
      'cp.execFileSync("grep", [cmd]); cp.execSync("grep x", { input: cmd })',
      '/a/.exec(cmd)',
      'cp.spawnSync("python3", ["-c", `print(${JSON.stringify(cmd)})`])',
      'cp.spawn("logger").stdin.end(cmd)',
      String.raw`cp.execSync("echo '" + cmd.replace(/'/g, "'\\''") + "'")`,
      'cp.execSync(`git -C ${data.cwd} status`)',
    ]),
  },
});
