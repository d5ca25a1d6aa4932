import { it } from 'vitest';
import { FILES, guarded, lines, WINDOWS } from '../../support/guardrails';

it('protects whole path segments', () => {
  const block = ['.env', 'api/.env.local', '.git/config', 'src/../.ENV', 'yarn.lock', 'web/package-lock.json'];
  const pass = ['src/app.environment.ts', '.env.example', '.github/ci.yml', '.gitignore', 'src/lock.ts', 'my.env.ts'];
  const { check } = guarded(FILES);
  check('Edit', { block, pass }, 'file_path');
  check('NotebookEdit', { block, pass }, 'notebook_path');
});

it('blocks the commands that change a file, and not those that read it', () => {
  guarded(FILES).check('Bash', {
    block: lines`
      echo a>.env
      cd .git && echo a >> config
      echo a | sudo tee -a .env
      sed -i.bak s/a/b/ .env
      sed -i '' -e s/a/b/ yarn.lock
      perl -pi -e s/a/b/ .env
      cp .env.example .env
      cp /tmp/.env .
      ditto a .env
      mv .env old
      rm -rf .git
      find . -name yarn.lock | xargs rm
      git checkout -- yarn.lock
      curl -so .env https://example.invalid
      python3 -c "open('.env', 'w')"`,
    pass: lines`
      cat .env > /dev/null 2>&1
      cp .env backup
      sed -n 1p .env
      sed -i /.env/d .gitignore
      echo .env >> .gitignore
      git add yarn.lock && git commit -m "rm .env"
      git rm --cached .env
      npm install
      python3 -c "open('.env', 'r')"`,
  });
});

it('guards Windows paths and PowerShell', () => {
  const { check } = guarded(FILES, { folders: WINDOWS });
  check('Write', { block: ['{{HOME}}\\my shop\\.git\\config'], pass: ['C:\\a\\.env.example'] }, 'file_path');
  check('PowerShell', {
    block: lines`
      Set-Content .env a
      Add-Content -Value a -Path .\.git\config
      'a' | Out-File -Encoding utf8 .env
      'a' > .env
      Copy-Item -Destination .env -Path a
      Remove-Item yarn.lock`,
    pass: ['Get-Content .env', 'Add-Content .gitignore .env', 'Copy-Item .env backup'],
  });
});
