import fs from 'node:fs';
import { expect, it } from 'vitest';
import { guarded, lines, TEAM, teamRepository, WINDOWS } from '../../support/guardrails';

const FILES = { 'db/migrations/1.sql': 'a', 'src/a.js': 'console.log(1);\nconsole.warn(2);\n', '.env': '', main: '' };
const LINUX = { home: '/home/a', project: '/home/a/shop' };

function repository(branch) {
  const guard = teamRepository(branch, FILES);
  fs.writeFileSync(`${guard.project}/db/migrations/2.sql`, 'b');
  return guard;
}

it('finds a program with its subcommands and options, in any order and spelling', () => {
  const { check } = guarded(TEAM, { folders: LINUX });
  check('Bash', {
    block: lines`
      /usr/bin/npm ci
      "n"pm i
      {npm,ci}
      npm$\{IFS}ci
      $'\x6epm' ci
      $(which npm) ci
      pm=npm; $pm ci
      cmd=(npm ci); "$\{cmd[@]}"
      $\{PM:-npm} ci
      if a; then pm=pnpm; else pm=npm; fi; $pm ci
      run() { "$@"; }; run yarn
      corepack yarn add a
      fnm exec --using 20 npm ci
      pnpm prisma migrate reset --force
      pnpm --filter db prisma migrate reset
      $SUDO npm ci
      a[$(npm -v)]=1
      concurrently 'npm start' b
      npx npm@10 ci
      env -S 'npm ci'
      sudo -Eu a -- npm ci
      bash -c '"$0" "$@"' npm ci
      bash <(echo npm ci)
      source <(echo npm ci)
      bash <<EOF⏎echo \$(npm ci)⏎EOF
      ls | xargs -I{} sh -c 'cd {} && npm ci'
      find . -name package.json -execdir npm ci \;
      trap 'npm ci' EXIT
      [[ -n $(npm -v) ]]
      echo $\{a:-$(npm -v)} $(( $(yarn -v) ))
      git rebase -x 'npm test' main
      python3 -c "import os; os.system('npm ci')"
      python3 -c "subprocess.run(['npm', 'ci'])"
      parallel ::: 'npm ci'
      pnpm ci; terraform apply; npm ci`,
    ask: lines`
      terraform -chdir=infra apply -auto-approve
      kubectl get pods --context=prod
      kubectl -n a --context prod delete pod b
      $TF apply
      kubectl --context "$CONTEXT" delete pod a
      echo "unclosed`,
    pass: lines`
      pnpm add npm
      which npm yarn
      cat npm-debug.log
      unused() { npm ci; }
      node -e "/a/.exec('(')"
      terraform plan -out apply
      kubectl --context "dev-$N" get pods
      kubectl --context dev get ns prod
      kubectl --context=production-like get pods
      "$PYTHON" a.py
      eval "$(ssh-agent -s)"`,
  });
  check('PowerShell', {
    block: [
      'npm.cmd ci',
      '$pm = "npm"; & $pm ci',
      'Start-Process npm -ArgumentList ci',
      'cmd /c "npm ci"',
      'foreach ($a in 1,2) { yarn }',
    ],
    pass: ['Get-Command npm', '"npm ci"', '$a = @{ b = "npm" }'],
  });
});

it.for([
  ['rm -rf', ['rm -fr a', 'rm a -R --force', 'rm --rec -f a'], ['rm -r a', 'rm -- -rf']],
  ['rm -rf dist', ['rm -rf a ./dist/', 'rm dist -r -f'], ['rm -rf distant']],
  ['git push --force', ['git push -uf', 'git push o +a'], ['git push --force-with-lease', 'git log --force push']],
  ['git push --force-with-lease', ['git push --force-with-lease=a'], ['git push --force']],
  ['git push origin main', ['git push -u origin HEAD:main'], ['git push origin main:a']],
  ['git commit --no-verify', ['git commit -anm a', 'git commit --no-veri'], ['git commit -mn', 'git commit -m -n']],
  ['git branch -D', ['git branch -d -f a', 'git branch --delete --force a'], ['git branch -d a']],
  ['git stash drop', ['git stash drop -q'], ['git stash push -m drop']],
  ['npm install -g', ['npm i a --global', 'npm -g add a'], ['npm install a']],
  ['pnpm deploy', ['pnpm run deploy', 'pnpm --filter a deploy'], ['pnpm add deploy']],
  ['pip install', ['pip3 install a', 'python3 -m pip install a', 'uv run pip install a'], ['pip list']],
  ['docker compose down -v', ['docker-compose -f a.yml down --volumes'], ['docker compose down']],
  [
    'kubectl delete -n prod*',
    ['kubectl --namespace=prod-eu delete a', 'kubectl delete a -nprod'],
    ['kubectl delete -n dev prod'],
  ],
  ['terraform apply -auto-approve', ['terraform apply --auto-approve=true'], ['terraform apply -parallelism=2']],
  ['./scripts/deploy.sh', ['bash scripts/deploy.sh', 'cd scripts; ./deploy.sh'], ['cat scripts/deploy.sh']],
  ['npm run', ['npm run build', 'npm run-script a'], ['npm ci']],
  ['sudo', ['nice sudo ls'], ['man sudo']],
])('takes "%s" for what it means', ([entry, block, pass]) => {
  guarded([{ runs: [entry], then: 'block' }], { folders: LINUX }).check('Bash', { block, pass });
});

it('knows that pnpm, yarn and bun start the programs of packages', () => {
  const rules = [
    { runs: ['vercel --prod'], then: 'block' },
    { runs: ['pnpm vitest'], then: 'allow' },
  ];
  const files = { 'node_modules/.bin/vercel': '', 'node_modules/.bin/vitest': '' };
  guarded(rules, { files }).check('Bash', {
    block: ['pnpm vercel --prod', 'cd web && yarn vercel deploy --prod', 'bun vercel --prod'],
    allow: ['pnpm vitest', 'pnpm vitest run cart'],
    pass: ['pnpm add vercel --prod', 'pnpm vercel', 'pnpm vitest --config a.js'],
  });
});

it('knows the branch that a command acts on', () => {
  const onMain = repository('main');
  onMain.git('config', 'alias.ci', 'commit -a');
  onMain.check('Bash', {
    block: lines`
      git commit -m a
      cd src && git push
      git push origin HEAD
      git push -u origin "$(git branch --show-current)"
      git ci
      git -c alias.up=push up
      git checkout src && git commit
      git checkout a -- src; git commit
      git checkout a || git commit
      git checkout -b a && git checkout - && git commit
      if a; then git switch a; fi; git commit`,
    ask: ['git checkout "$B" && git commit', 'cd "$OTHER" && git commit'],
    pass: lines`
      git checkout -b a && git commit -m a && git push -u origin a
      git switch -c a⏎git commit -m a
      git checkout a 2>/dev/null || git checkout -b a; git commit
      git worktree add ../b -b b && cd ../b && git commit
      git push origin a
      git push --tags
      cd / && git commit`,
  });
  const { check, git, project } = repository('feature');
  git('worktree', 'add', '../other', 'main');
  check('Bash', {
    block: lines`
      git push origin main
      git push origin feature:refs/heads/main
      git push origin :main
      git push --all
      git checkout main && git commit
      (git switch main); git push
      out=$(git checkout -q main 2>&1); git commit
      git -C ../other commit
      env -C ../other git commit
      rm ../other/db/migrations/1.sql`,
    ask: ['git push origin "$B"'],
    pass: [
      'git commit -m main',
      'git push origin main:feature',
      'git push origin "fix/$B"',
      `git -C ../other log; git -C '${project}' commit`,
    ],
  });
});

it('tells a committed file from a new one', () => {
  const { check, project } = repository('feature');
  fs.writeFileSync(`${project}/db/migrations/2_draft.sql`, 'b');
  check(
    'Write',
    { block: ['db/migrations/1.sql'], pass: ['db/migrations/2.sql', 'db/migrations/3.sql', 'lib/db/migrations/1.sql'] },
    'file_path',
  );
  check('Bash', {
    block: lines`
      sed -i s/a/b/ db/migrations/*.sql
      cd db/migrations && echo a >> 1.sql
      for f in db/*/?.sql; do : > "$f"; done
      find . -name '*.sql' | while read f; do rm "$f"; done
      rm -rf db
      grep -rl a db/migrations/*.sql | xargs sed -i s/a/b/
      python3 - <<EOF⏎p = Path('db/migrations/1.sql')⏎p.write_text('a')⏎EOF
      perl -e 'open(F, ">db/migrations/1.sql")'
      tar xf a.tgz -C db/migrations
      git mv db/migrations old
      find . -name 1.sql -prune -exec rm {} +
      cp /tmp/1.sql db/migrations`,
    ask: ['echo a > "db/migrations/$N.sql"', 'echo a > db/migrations/$(date +%s)_draft.sql'],
    pass: [
      'echo a > "db/migrations/$(date +%s)_add_users.sql"',
      'find . -name node_modules -prune -exec rm -rf {} +',
      'cat db/migrations/1.sql > db/migrations/3.sql',
      'rm db/migrations/2*',
      'cp a.sql db/migrations/',
      'mkdir -p db/migrations',
    ],
  });
});

it('counts only text that a change adds', () => {
  const { check, blocks } = guarded(TEAM, { files: FILES });
  const edit = (old_string, new_string) => blocks('Edit', { file_path: 'src/a.js', old_string, new_string });
  const write = content => blocks('Write', { file_path: 'src/a.js', content });
  expect([edit('warn', 'log'), edit('(2);', '(2); console.log(3)'), write('console.log(1); console.log(2)')]).toEqual([
    true,
    true,
    true,
  ]);
  expect([edit('console.log(1)', 'console.log(5)'), edit('console.log(1);', ''), write('a; console.log(1)')]).toEqual([
    false,
    false,
    false,
  ]);
  check('Bash', {
    block: lines`
      echo 'console.log(1)' >> src/a.js
      cat > src/b.js <<'EOF'⏎console.log(1)⏎EOF
      { echo a; printf '%s\n' 'console.log(1)'; } > src/b.js
      echo 'console.log(1)' | tee -a src/a.js
      sed -i 's/warn(/console.log(/' src/a.js
      sed -i '1i console.log(0)' src/a.js
      sed 's/a/console.log(1)/' b > src/b.js
      cp src/a.js src/b.js`,
    pass: lines`
      echo 'console.log(1)' > test/a.js
      echo 'console.log(1)' > src/a.js
      grep -r 'console.log(' src
      sed -i 's/console.log(/log(/' src/a.js
      sed -i '/console.log(/d' src/a.js
      mv src/a.js src/b.js
      cp src/a.js src/a.js.bak
      cp src/a.js{,.orig}
      rm src/a.js`,
  });
  check('PowerShell', {
    block: ["Add-Content src\\a.js 'console.log(1)'", "'console.log(1)' | Out-File src/b.js"],
    pass: ['Add-Content src/a.js a'],
  });
});

it('counts only the strings that inline code may write', () => {
  const python = (...code) => `python3 - <<'EOF'\np = 'src/a.js'\ns = open(p).read()\n${code.join('\n')}\nEOF`;
  const saving = (...code) => python(...code, "open(p, 'w').write(s)");
  guarded(TEAM, { files: FILES }).check('Bash', {
    block: [
      `node -e "fs.appendFileSync('src/a.js', 'console.log(3)')"`,
      "node -e 'fs.writeFileSync(`src/b.js`, `a\nconsole.log(${a})`); console.log(1)'",
      `node -e "fs.writeFileSync('src/a.js', s.replace(/warn\\(/g, 'console.log('))"`,
      saving("# It's for debugging", `s = s.replace('console.warn(', "console.log(")`),
      saving('old = "console.log(1);"', 's = s.replace(old, old + "console.log(2);")'),
      saving('s += "console.log(1);"'),
      saving(`s += ${'('.repeat(2 ** 15)}${"'a', ".repeat(2 ** 12)}'console.log('`, "\\'".repeat(2 ** 14)),
      saving('call = "console.log(3)"', 's = f"{s} {call}"'),
      python("open('b.js', 'w').write('a')", "with open(p, 'a') as f:", "    f.write('console.log(3)')"),
      saving('new = """', 'console.log("it\'s")', '"""', 's = re.sub(r"a", new, s)'),
      python("open(p, 'a').write('console.log(3)')", "p = 'README.md'", 'print(open(p).read())'),
    ],
    pass: [
      `node -e "console.log(fs.readFileSync('src/a.js', 'utf8').includes('console.log('))"`,
      `node -e "fs.writeFileSync('src/b.json', '{}'); console.log('no console.log( here')"`,
      `node -e "fs.unlinkSync('src/a.js'); report('console.log(')"`,
      `node -e "fs.writeFileSync('src/a.js', s.replace(/console\\.log\\(1/, 'console.log(5'))"`,
      `python3 -c "print(\\"open('src/b.js', 'w').write('console.log(1)')\\")"`,
      saving('# Drop each "console.log("', "s = ''.join(l for l in s.splitlines() if 'console.log(' not in l)"),
      saving('old = "console.log(1);"', 'assert s.count(old) == 1, "no console.log("', 's = s.replace(old, "")'),
      saving('s = s.replace("console.log(1)", "console.log(5)")', `print(f"{s.count('console.log(')} left")`),
      python("open(p, 'w').write(s)", "with open('scripts/b.js', 'w') as f:", "    f.write('console.log(3)')"),
      saving('for a, b in [("console.log(1);\\n", "log(1);\\n")]:', '    s = s.replace(a, b)'),
    ],
  });
});

it('approves only a call in which nothing else happens', () => {
  const runs = [
    'git status',
    'git diff',
    'git log',
    'git branch',
    'git remote -v',
    'git config user.name',
    'git push',
    'pnpm test',
  ];
  const more = ['ls', 'head', 'find', 'sort', 'sed', 'uniq', 'rg', 'xargs', 'make test', 'uv run pytest', 'timeout'];
  const { check, decide } = guarded([{ runs: [...runs, ...more], then: 'allow' }], { folders: LINUX });
  check('Bash', {
    allow: lines`
      git status --short && git diff --stat main...HEAD -- src/*.ts
      git --no-pager log --oneline -5 | head -n 3
      git branch -avv; git branch --list 'fix/*'
      CI=1 pnpm test cart 2>&1
      ls -la 2>/dev/null
      find . -name '*.ts' | sort -u
      sed -n 1,5p a
      uv run pytest -q test
      timeout 5 pnpm test`,
    pass: lines`
      git diff --output=x
      git diff --outp x
      git diff --ext-diff
      git diff ~/.ssh/config /dev/null
      git -c core.pager=a diff
      git -C /tmp status
      GIT_EXTERNAL_DIFF=a git diff
      PATH=.; git status
      ./git status
      git statuses
      git status; a
      git status | sh
      git status &
      git status > a
      git status >& a
      git diff $(a)
      git diff $A
      git diff *
      git diff {--output=a,b}
      git() { a; }; git status
      sudo git status
      timeout 5 a
      git branch -D x
      git branch x
      git branch --format -l x
      git remote -v add a b
      git config user.name x
      git push -f
      git push origin +a
      git push origin :a
      pnpm test --script-shell=a
      pnpm test -- -u
      pnpm test /tmp/a.js
      uv run pytest ../other
      pnpm add test
      find . -delete
      find . -fprint a
      find . -exec ls {} +
      sort -o a b
      sed -n 'w a' b
      sed -i 1p a
      uniq a b
      rg --pre a b
      head a | xargs git diff
      make test deploy
      make test CC=a
      pytest
      uv run pytest -p a
      # nothing`,
  });
  check('PowerShell', {
    allow: ['git status; git diff --stat'],
    pass: ['git status > a', 'git diff $(a)', 'git status; a', 'git diff (a)', '.\\git status'],
  });
  expect(decide('Bash', { command: 'ls', dangerouslyDisableSandbox: true })).toBeUndefined();
});

it('approves a file tool only where the path surely leads', () => {
  const { check, place } = guarded([{ changes: ['docs/**', '*.md'], then: 'allow' }], { files: { 'docs/a': '' } });
  fs.symlinkSync('../new.js', `${place.project}/docs/link`);
  check(
    'Write',
    { allow: ['docs/b', 'a/b.md'], pass: ['docs/link', 'docs/../a', 'DOCS/a', '{{HOME}}/a.md', 'docs\\a'] },
    'file_path',
  );
  check('Bash', { pass: ['echo a > docs/b'] });
});

it('lets block beat ask, and ask beat allow', () => {
  const rules = ['allow', 'ask', 'block'].map(then => ({ name: then, runs: ['ls'], then }));
  const winner = count =>
    guarded(rules.slice(0, count), { folders: LINUX }).decide('Bash', { command: 'ls' }).guardrail.name;
  expect([1, 2, 3].map(winner)).toEqual(['allow', 'ask', 'block']);
});

it('asks before Claude changes the rules or the hook, whatever is allowed', () => {
  const { check } = guarded([{ changes: ['**'], then: 'allow' }], { folders: LINUX });
  check(
    'Edit',
    { ask: ['.claude/hookwright/guardrails.json', '.claude/hooks/guardrails.cjs'], allow: ['.claude/a'] },
    'file_path',
  );
  check('Bash', {
    ask: ['rm -r .claude/hooks', 'cd .claude/hookwright; echo > guardrails.json'],
    pass: ['cat .claude/hookwright/guardrails.json'],
  });
});

it('knows the spellings of a path on macOS and Windows', () => {
  const rules = [{ changes: ['src/**', '/etc/hosts', 'D:\\data'], then: 'block' }];
  const mac = guarded(rules, { folders: { home: '/Users/a', project: '/private/tmp/shop' } });
  mac.check('Bash', { block: ['touch /tmp/shop/SRC/a', 'touch /private/etc/hosts'], pass: ['touch /tmp/src/a'] });
  const windows = guarded(rules, { folders: WINDOWS });
  windows.check('Bash', {
    block: ['touch "/c/users/zoë ng/my shop/src/a"', 'touch /d/data/a'],
    pass: ['touch /c/data/a'],
  });
  windows.check('Write', { block: ['\\\\?\\{{HOME}}\\my shop\\Src\\a', 'd:/data/a'] }, 'file_path');
});
