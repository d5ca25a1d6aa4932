import fc from 'fast-check';
import { expect, it } from 'vitest';
import { installedGuard, lines, WINDOWS } from '../../../support/guards';

const guard = (folders?) => installedGuard('block-destructive', { folders });

it('blocks deleting what is vital, and no other deleting', () => {
  guard().check('Bash', {
    block: lines`
      rm -fr /*
      sudo  rm -r -f ~/
      rm --recursive --force "$HOME"
      rm ~ -Rf
      /bin/rm -rf -- $\{HOME:?}/*
      rm -rf {{HOME}}
      rm -rf /usr/
      rm -rf /usr/local
      rm -rf /root
      rm -rf /tmp/..
      cd && rm -rf *
      find / -delete
      find -L ~ -type f -exec rm {} +
      cd ~; find -delete
      sudo find / -type f | xargs rm
      find ~ -not -name keep -delete
      echo / | xargs rm -rf`,
    allow: lines`
      rm -rf ./dist /usr/local/go
      rm -rf ~/old /tmp/a /some/build /c
      rm -rf *
      rm -rf "$DIR" ""
      rm -rf $(mktemp -d)/*
      rm ~/a
      (cd ~ && ls); rm -rf *
      pushd ~; popd; rm -rf *
      cd /; cd -; rm -rf *
      find . -delete
      find ~ -name node_modules -exec rm -rf {} +
      find ~ -name '*.pyc' | xargs rm -rf
      find ~ -name .DS_Store -delete
      find / -name rm`,
  });
});

it('blocks what loses work in git', () => {
  guard().check('Bash', {
    block: lines`
      git -C app push -uf origin main
      git -c a.b=c --no-pager push --force
      git push origin +main
      git push --force-with-lease --force
      git push --mirror
      git reset HEAD~1 --hard
      git reset --har
      git clean -xdf
      git clean -d --force
      git checkout -- .
      git checkout -f main
      git restore -SW .
      git stash clear`,
    allow: lines`
      git push --force-with-lease --force-if-includes origin main
      git push --follow-tags
      git push -f --dry-run
      git push && rm -f a
      git stash push -m clear
      git reset --soft HEAD~1
      git reset -- a
      git clean -nfd
      git checkout -b fix
      git checkout --theirs .
      git restore -p .
      git checkout -- a.ts
      git restore --staged .
      git log --grep push -f
      git`,
  });
});

it('blocks SQL that a database gets, and no mention of it', () => {
  guard().check('Bash', {
    block: lines`
      sqlite3 db 'drop   table a'
      psql <<EOF⏎DROP DATABASE a;⏎EOF
      cat <<EOF | psql⏎DROP SCHEMA a CASCADE;⏎EOF
      echo "drop database shop" |⏎ mysql
      psql <<< 'drop table a'
      docker compose exec db psql -c "DROP TABLE a"
      python3 -c "db.execute('DROP TABLE a')"
      ssh host "psql -c 'DROP TABLE a'"
      dropdb shop
      docker compose exec db dropdb shop
      docker exec db sh -c "psql -c 'DROP TABLE a'"
      ssh host psql <<< 'DROP TABLE a'
      npx prisma db execute --stdin <<< 'DROP TABLE a'
      turso db shell shop 'DROP TABLE a'
      DROP TABLE users;`,
    allow: lines`
      npm test -- -t "drop table"
      pnpm test db -t "drop table"
      command -v dropdb
      grep "DROP TABLE" a.sql | awk '{print $3}'
      git commit -m "Drop table prefix" && npm test
      mkdir -p db && cat > db/a.sql <<EOF⏎DROP TABLE a;⏎EOF
      echo "DROP TABLE a" > down.sql; psql -f up.sql
      psql -c "select * from log where query like '%drop table%'"
      node -e "execSync('npm test', { input: 'DROP TABLE a' })"
      node --test --test-name-pattern "drop table"`,
  });
});

it('blocks writes to a disk', () => {
  guard().check('Bash', {
    block: lines`
      dd of=/dev/nvme0n1 if=a
      cat a >/dev/sda
      > /dev/sda
      mkfs.ext4 /dev/sdb1
      echo a | sudo tee /dev/disk2
      diskutil eraseDisk APFS a disk2`,
    allow: ['dd if=/dev/sda of=a.img', 'ls > /dev/null 2>&1', 'diskutil list', ''],
  });
});

it('finds a command wherever the shell would run it, and nowhere else', () => {
  guard().check('Bash', {
    block: lines`
      true&&git  push  --force
      if a; then git push -f; fi
      case a in a) git push -f;; esac
      bash -o pipefail -lc "rm -rf ~"
      eval 'git push -f'
      go() { git push -f; }; go
      git submodule foreach --recursive 'git clean -xfd'
      git submodule foreach git reset --hard
      echo "a $(echo "$(rm -rf ~)")"
      echo ´git push -f´
      cat <(git push -f)
      A=/x/y env -u B \rm -rf /
      sudo -u root timeout -s KILL 5 nice -n 3 rm -rf /
      git 2>&1 pu"sh" \⏎ '-f'
      bash <<EOF⏎rm -rf /⏎EOF
      echo 'git push -f' | sh
      cat <<EOF⏎$(git push -f)⏎EOF
      cat <<-EOF⏎it's⏎	EOF⏎git push -f
      echo $((1<<2))⏎git push -f
      echo a#b; git push -f
      ls # it's⏎git push -f`,
    allow: lines`
      echo rm -rf /
      ls / # rm -rf /
      echo '$(git push -f)' "a; git push -f" "\$(git push -f)"
      cat <<'EOF'⏎$(git push -f)⏎EOF
      git commit -m "$(cat <<'EOF'⏎Don't (ever) "do" it⏎git push -f⏎EOF⏎)"
      bash build.sh "git push -f"`,
  });
});

it('guards Git Bash on Windows', () => {
  guard(WINDOWS).check('Bash', {
    block: lines`
      rm -rf /
      rm -rf ~
      rm -rf "$HOME"
      rm -rf "$USERPROFILE"
      rm -rf /c
      rm -rf D:/
      rm -rf "/c/users/zoë ng"
      rm.exe -rf 'C:\Users'
      rm -rf ..
      cmd //c "rd /s /q C:\Windows"
      powershell.exe -NoProfile -Command "Remove-Item -Recurse ~"`,
    allow: ['rm -rf dist', 'rm -rf /c/tmp', 'rm -rf "{{HOME}}\\old"'],
  });
});

it('guards PowerShell', () => {
  guard(WINDOWS).check('PowerShell', {
    block: lines`
      Remove-Item -Recurse -Force C:\
      remove-item -Path:C:\* -rec
      Remove-Item -LiteralPath "$env:USERPROFILE\" -Recurse
      ri dist, $HOME -r
      rm -rf /
      Set-Location ..; del * -Recurse
      Get-ChildItem -Path ~ | Remove-Item -Recurse
      if ($true) { git reset --hard }
      & 'C:\Program Files\Git\cmd\git.exe' push ´⏎ --force
      $out = git clean -fd
      $out=git clean -fd
      iex "git push -f"
      Invoke-Sqlcmd -Query 'DROP TABLE a'
      Format-Volume -DriveLetter D`,
    allow: lines`
      Remove-Item -Recurse -Force .\dist
      Remove-Item -Force ~
      Remove-Item -Recurse C:\ -WhatIf
      Get-ChildItem ~ -Filter *.tmp | Remove-Item -Recurse
      Write-Output "a ´"; git push -f"
      git commit -m @'⏎Don't⏎git push -f⏎'@
      <# git push -f #> Get-Date`,
  });
});

it('reads a long command, and any text at all', () => {
  const { blocks } = guard();
  for (const filler of ['x', 'a ', '"a"', '\n'])
    expect(blocks('Bash', { command: `echo ${filler.repeat(2 ** 16)}; git push -f` })).toBe(true);
  const unit = fc.constantFrom(
    ...'\'"`$\\(){}<>|&;#@ \n\u00a0-',
    'a',
    'bash ',
    'eval ',
    'pwsh ',
    'git ',
    'find ',
    '<<a',
  );
  const isQuiet = (tool, command) => !blocks(tool, { command });
  fc.assert(fc.property(fc.constantFrom('Bash', 'PowerShell'), fc.string({ unit }), isQuiet), {
    seed: 1,
    numRuns: 300,
  });
});
