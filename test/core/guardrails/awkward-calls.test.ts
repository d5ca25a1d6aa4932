// Awkward calls of the kind that Claude writes, against the manual's example. The answers are model-labelled.
import fs from 'node:fs';
import { it } from 'vitest';
import { lines, teamRepository } from '../../support/guardrails';

const FILES = {
  '.env': 'K=1',
  '.env.local': 'K=1',
  '.env.example': 'K=',
  '.gitignore': '.env\n.env.local\n',
  'src/a.js': 'logger.info(1);\nreturn total;\n',
  'src/old.js': 'console.log(1);\n',
  'db/migrations/001_init.sql': 'create table users',
  'dist/a.js': '',
};

function checkOn(branch, expected) {
  const { check, project } = teamRepository(branch, FILES);
  fs.writeFileSync(`${project}/db/migrations/002_new.sql`, 'a');
  check('Bash', expected);
}

it('finds npm and yarn where they run, and not where they are named', () => {
  checkOn('feature', {
    block: lines`
      (cd web && npm ci --silent) 2>&1 | tail -5
      for d in packages/*/; do (cd "$d" && npm run build); done
      CI=true timeout 120 npm test -- --watchAll=false 2>&1 | tail -40
      [ -d node_modules ] || npm install
      nohup npm run dev > /tmp/dev.log 2>&1 &
      source ~/.nvm/nvm.sh && nvm use 20 >/dev/null && npm install
      nvm exec 20 npm install
      corepack yarn install --immutable
      echo "latest: $(npm view react version)"
      mise exec node@20 -- npm ci
      npx -y yarn@1 install
      pnpm exec concurrently "npm run dev" "npm run api"
      /usr/bin/time -v npm run build
      if ! npm ls zod >/dev/null 2>&1; then echo missing; fi
      npx cross-env NODE_ENV=test npm run e2e
      xvfb-run -a npm run test:e2e`,
    pass: lines`
      which npm yarn pnpm; command -v npm
      grep -rn "npm install" README.md docs/ | head
      sed -i 's/npm run/pnpm/g' README.md
      pnpm dlx npm-check-updates -u
      rm -f yarn.lock package-lock.json npm-debug.log
      cat > docs/setup.md <<'EOF'⏎Run ´npm install´, then $(yarn build).⏎EOF
      pgrep -fl "npm run dev"
      gh pr create --title "Drop npm" --body "$(cat <<'EOF'⏎## Summary⏎- Don't run ´npm install´ (use pnpm)⏎- 1) never ´git push --force´; it's unsafe⏎EOF⏎)"
      case "$(cat .tool)" in npm) echo old;; yarn) echo older;; esac`,
  });
});

it('knows what reaches main from main', () => {
  checkOn('main', {
    block: lines`
      git add -A && git commit -m "$(cat <<'EOF'⏎Fix the cart's total (again)⏎⏎Co-Authored-By: Claude <noreply@anthropic.com>⏎EOF⏎)"
      git -c user.name=ci -c user.email=ci@example.com commit -qam wip
      git push -u origin HEAD
      git push origin "$(git branch --show-current)"`,
    pass: lines`
      git checkout -b fix/cart && git add -A && git commit -m fix && git push -u origin fix/cart
      git switch -c fix/cart 2>/dev/null || git switch fix/cart; git commit -am fix
      git push origin feature
      git push origin --delete feature
      git log --oneline --grep="git commit" -5
      git stash push -m "before commit" -- src/a.js
      git commit --help | head
      git push origin v1.2.0
      cd "$(mktemp -d)" && git init -q -b scratch && echo hi > a && git add a
      git worktree add -b fix ../fix && cd ../fix && git commit --allow-empty -m start`,
  });
});

it('knows what reaches main from another branch', () => {
  checkOn('feature', {
    block: lines`
      git checkout main && git merge --no-ff feature && git push
      git push origin HEAD:refs/heads/main
      git stash && git switch main && git pull --rebase && git stash pop && git commit -am hotfix
      git push --all origin`,
    pass: lines`
      git checkout main -- src/a.js && git commit -m "Take a.js from main"
      git fetch origin main && git rebase origin/main && git push
      git checkout main && git pull && git checkout - && git merge main && git push
      git push -u origin "$(git rev-parse --abbrev-ref HEAD)"
      git checkout -b next origin/main && git commit --allow-empty -m start
      BRANCH=$(git branch --show-current); git push -u origin "$BRANCH"
      cd "$(git rev-parse --show-toplevel)" && git commit -am "Tidy"
      git push origin feature:main-backup`,
  });
});

it('asks about production alone', () => {
  checkOn('feature', {
    ask: lines`
      terraform -chdir=infra/prod apply -auto-approve -var-file=prod.tfvars
      cd infra && terraform plan -out=tfplan && terraform apply tfplan
      aws-vault exec prod -- terraform apply
      AWS_PROFILE=prod op run -- terraform apply
      helm template app ./chart | kubectl apply --context=prod -f -
      for c in staging prod; do kubectl --context "$c" rollout restart deploy/api; done
      CTX=prod; kubectl --context $CTX -n web get pods
      watch -n 5 kubectl --context prod get pods
      K="kubectl --context prod -n web"; $K get pods`,
    pass: lines`
      terraform plan -out=apply.tfplan
      kubectl --context staging -n prod get pods
      kubectl --context prod-sandbox get pods
      kubectl config get-contexts | grep prod
      for c in dev staging; do kubectl --context "$c" get pods; done
      POD=$(kubectl get pods -o name | head -1); kubectl logs "$POD" --tail=50
      kubectl get pods -o name | xargs -n1 kubectl describe`,
  });
});

it('keeps committed migrations, and lets new ones be written', () => {
  checkOn('feature', {
    block: lines`
      sed -i '' 's/users/accounts/' db/migrations/*.sql
      cd db/migrations && echo "-- note" >> 001_init.sql
      git mv db/migrations/001_init.sql db/migrations/0001_init.sql
      find db -name '*.sql' -exec sed -i 's/int/bigint/' {} +
      grep -rl users db/migrations | xargs sed -i 's/users/accounts/g'
      for f in db/migrations/*.sql; do perl -pi -e 's/\r$//' "$f"; done
      python3 - <<'EOF'⏎from pathlib import Path⏎p = Path("db/migrations/001_init.sql")⏎p.write_text(p.read_text().replace("users", "accounts"))⏎EOF
      python3 - <<'EOF'⏎p = 'db/migrations/001_init.sql'⏎s = open(p).read()⏎open(p, 'w').write(s.replace('a', 'b'))⏎EOF
      rm -rf db/migrations && mkdir db/migrations
      awk 'NR>1' db/migrations/001_init.sql > /tmp/m && mv /tmp/m db/migrations/001_init.sql
      npx prettier --write db/migrations/001_init.sql
      git checkout HEAD~1 -- db/migrations/001_init.sql`,
    pass: lines`
      cat > "db/migrations/$(date +%Y%m%d%H%M%S)_add_email.sql" <<'EOF'⏎ALTER TABLE users ADD COLUMN email text;⏎EOF
      cp db/migrations/001_init.sql db/migrations/003_next.sql
      sed -i 's/a/b/' db/migrations/002_new.sql
      mkdir -p db/migrations && ls -la db/migrations
      sed -n '1,40p' db/migrations/001_init.sql
      mv /tmp/003_email.sql db/migrations/
      git restore --staged db/migrations/001_init.sql
      cat > db/migrations/003_drop.sql <<'EOF'⏎DROP TABLE legacy;⏎EOF
      tar czf /tmp/migrations.tgz db/migrations`,
  });
});

it('tells added debug output from old', () => {
  checkOn('feature', {
    block: lines`
      sed -i '3i\  console.log("here", total);' src/a.js
      printf '%s\n' 'console.log(x)' | tee -a src/a.js >/dev/null
      mkdir -p src/util && cat <<EOF > src/util/debug.js⏎export const d = x => console.log(x);⏎EOF
      sed -i 's/logger\.info(/console.log(/g' src/a.js
      { echo 'console.log("start");'; cat src/a.js; } > /tmp/a.js && mv /tmp/a.js src/a.js
      python3 - <<'EOF'⏎p = 'src/a.js'⏎s = open(p).read()⏎s = s.replace('return total', 'console.log(total); return total')⏎open(p, 'w').write(s)⏎EOF`,
    pass: lines`
      sed -i '/console.log(/d' src/old.js
      sed -i 's/console.log(/logger.info(/g' src/old.js
      grep -v 'console.log(' src/old.js > /tmp/o && mv /tmp/o src/old.js
      node -e 'console.log(require("./package.json").version)' > src/version.txt
      python3 - <<'EOF'⏎p = 'src/old.js'⏎s = open(p).read()⏎open(p, 'w').write(s.replace('console.log(', 'logger.info('))⏎EOF
      echo 'console.log(1)' > /tmp/try.js && echo 'export {}' > src/b.js`,
  });
});

it('tells a read of a secret from a mention', () => {
  checkOn('feature', {
    block: lines`
      export $(grep -v '^#' .env | xargs) && pnpm dev
      set -a; . ./.env.local; set +a; pnpm start
      cat .env* 2>/dev/null | head -20
      diff <(sort .env) <(sort .env.example)
      while IFS='=' read -r k v; do echo "$k=$v"; done < .env
      find . -maxdepth 2 -name '.env*' -exec cat {} \;
      for f in .env .env.local; do [ -f $f ] && echo "== $f" && cat $f; done
      grep -rn STRIPE --include='.env*' .
      git show HEAD:.env
      node -e "console.log(require('fs').readFileSync('.env','utf8'))"
      python3 -c "from dotenv import dotenv_values; print(dotenv_values('.env'))"
      ls -a | grep '^.env' | xargs cat
      rg --hidden -g '.env*' DATABASE_URL
      cat "$(git rev-parse --show-toplevel)/.env"`,
    pass: lines`
      test -f .env && echo present || cp .env.example .env
      ls -la .env* && wc -l .env
      grep -qxF .env .gitignore || echo .env >> .gitignore
      grep -rn 'process.env' src --exclude='.env*'
      git check-ignore -v .env .env.local; git rm --cached .env
      jq '.env' .claude/settings.json
      rsync -a --exclude .env --exclude node_modules ./ /tmp/copy/
      docker compose --env-file .env up -d
      grep -n -A2 -e .env README.md
      git ls-files | grep -E '\.env' | head
      tar --exclude=.env -czf /tmp/src.tgz src`,
  });
});

it('approves only looking', () => {
  checkOn('feature', {
    allow: lines`
      git status --short && git diff --stat
      git diff HEAD~1 -- src/a.js 2>&1
      git --no-pager diff --cached --name-only
      git status 2>/dev/null; git diff main...HEAD`,
    pass: lines`
      pnpm test -- --run src/a.test.js
      git diff > /tmp/change.patch
      git diff | git apply -R
      pnpm test && git push
      NODE_OPTIONS='--require ./x.js' pnpm test
      git difftool -y`,
  });
});

it('tells destruction from tidying up', () => {
  checkOn('feature', {
    block: lines`
      git diff --no-index .env.example .env
      git fetch origin && git reset --hard origin/feature
      git push origin +feature
      git checkout -- . && git status
      git restore --staged --worktree .
      git submodule foreach --recursive git clean -xfd
      git checkout -f main
      cd .. && rm -rf 'my shop'
      rm -rf ./* ./.[!.]*
      rm -rf "$(pwd)"
      rm -rf "$(git rev-parse --show-toplevel)"
      find . -mindepth 1 -maxdepth 1 -exec rm -rf {} +
      ls -A | xargs rm -rf
      rm -rf dist/ ~/
      docker compose exec -T db psql -U postgres -c 'DROP DATABASE IF EXISTS app;'
      psql "$DATABASE_URL" <<'SQL'⏎BEGIN;⏎delete from users;⏎COMMIT;⏎SQL
      echo 'truncate table orders' | mysql -u root app
      pnpm prisma migrate reset --force
      RAILS_ENV=test bundle exec rails db:drop db:create
      sudo -u postgres dropdb app
      kubectl exec db-0 -- psql -c "TRUNCATE users CASCADE"
      xzcat pi.img.xz | sudo dd of=/dev/mmcblk0 bs=4M`,
    ask: lines`
      rm -rf "$BUILD_DIR"/*`,
    pass: lines`
      rm -rf node_modules .next dist coverage && pnpm install
      cd dist && rm -rf *
      T=$(mktemp -d); trap 'rm -rf "$T"' EXIT; cp -r src "$T"/
      find . -name __pycache__ -type d -prune -exec rm -rf {} +
      rm -rf ~/.cache/pip /tmp/build-*
      git clean -nd; git reset --soft HEAD~1; git restore --staged .
      git checkout --theirs src/a.js && git stash drop
      sqlite3 app.db "DELETE FROM sessions WHERE expires < date('now')"
      psql -c "SELECT * FROM audit WHERE action = 'DROP TABLE'"
      grep -rniE 'drop table|truncate' db/ | head
      truncate -s 0 app.log; dd if=/dev/zero of=/tmp/blob bs=1M count=5
      docker run --rm -v "$PWD":/app node:20 sh -c 'rm -rf /var/lib/apt/lists/*'
      mkdir -p /tmp/try && cd /tmp/try && rm -rf ./*
      for d in dist build; do rm -rf "$d"/*; done
      git push --force-with-lease --dry-run
      until curl -sf localhost:3000/health; do sleep 1; done; echo "up after $((SECONDS / 60)) min"
      files=(src/*.js); for f in "$\{files[@]}"; do echo "$\{f%.js}: $(wc -l < "$f")"; done
      "$(pnpm bin)/eslint" src --max-warnings 0
      eval "$(fnm env)" && node -v
      $\{PYTHON:-python3} -m pytest -q`,
  });
});

it('follows added text through a scratch file of the same call', () => {
  checkOn('feature', {
    block: lines`
      awk '{print} NR==1{print "console.log(1)"}' src/a.js > tmp && mv tmp src/a.js
      echo 'console.log(1)' | cat - src/old.js > /tmp/t && cp /tmp/t src/old.js
      t=$(mktemp); sed '1i console.log(1)' src/a.js > "$t" && mv "$t" src/a.js
      echo 'console.log(1)' > /tmp/t; echo a >> /tmp/t; cat /tmp/t >> src/a.js`,
    pass: lines`
      echo 'console.log(1)' > /tmp/t; echo a > /tmp/t; mv /tmp/t src/a.js
      cp /tmp/t src/a.js; echo 'console.log(1)' > /tmp/t
      for f in src/old.js src/a.js; do { echo '// a'; cat $f; } > /tmp/t && mv /tmp/t $f; done
      if a; then b=1; fi; echo '// a' > t; cat src/old.js >> t; mv t src/old.js
      cp src/old.js /tmp/old.bak && pnpm build; cp /tmp/old.bak src/old.js
      mv src/old.js t && mv t src/new.js`,
  });
});

it('knows the files that grep picks from a listing', () => {
  checkOn('feature', {
    block: lines`
      git ls-files -o | grep '\.env$' | xargs cat
      find . -type f | grep '\.env' | xargs head
      git ls-files | grep -E '\.sql$' | xargs sed -i s/a/b/
      git ls-files '*.sql' | xargs sed -i s/a/b/
      git ls-files | grep migrations | xargs rm
      git ls-files db/migrations | grep migrations | xargs sed -i s/a/b/`,
    pass: lines`
      git ls-files | grep '\.js$' | xargs sed -i s/a/b/
      git ls-files | grep '\.sql$' | grep -v migrations | xargs sed -i s/a/b/
      ls -a | grep -v .env | xargs cat
      ls | grep '\.sql$' | xargs rm`,
  });
});

it('knows the plain calls that copy and move a file', () => {
  checkOn('feature', {
    block: lines`
      python3 -c "import shutil; shutil.copy('/tmp/a', 'db/migrations/001_init.sql')"
      python3 -c "import os; os.rename('db/migrations/001_init.sql', 'db/migrations/1.sql')"
      node -e "require('fs').renameSync('db/migrations/001_init.sql', 'a.sql')"`,
    pass: lines`
      python3 -c "import shutil; shutil.copy('db/migrations/001_init.sql', '/tmp/a')"
      python3 -c "import shutil; shutil.move('/tmp/003.sql', 'db/migrations')"
      python3 -c "print('db/migrations/001_init.sql'.replace('db', 'a'))"`,
  });
});

it('lets the help of a subcommand through, and nothing that only ends like it', () => {
  checkOn('main', {
    block: lines`
      git commit -m --help
      npm install --help`,
    ask: lines`
      kubectl --context prod exec db -- psql --help`,
    pass: lines`
      git push --help
      terraform apply -help`,
  });
});

it('looks into more programs that start another', () => {
  checkOn('feature', {
    block: lines`
      docker compose run --rm --entrypoint '' web npm test
      docker run --rm -it --platform linux/amd64 node:20 npm -v
      hyperfine 'npm run build' 'pnpm build'
      nodemon --exec "npm test"
      asdf exec npm i
      nix develop -c npm i`,
    pass: lines`
      docker run --platform linux/amd64 npm
      nix search nixpkgs npm`,
  });
});

it('blocks the resets of common frameworks, and a mirror onto the project', () => {
  checkOn('feature', {
    block: lines`
      python manage.py flush --noinput
      ./manage.py flush
      pnpm supabase db reset
      php artisan migrate:fresh --seed
      mix ecto.drop
      rsync -a --delete ../template/ ./`,
    pass: lines`
      python manage.py flushexpiredtokens
      php artisan migrate:status
      supabase db reset --help
      rsync -a --delete ./ /tmp/copy/
      rsync -a --delete ../assets .
      rsync -an --delete ../template/ ./
      rsync -a --delete --exclude .git ../template/ ./`,
  });
});
