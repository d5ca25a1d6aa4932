import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DESTRUCTIVE, guarded, lines, WINDOWS } from '../../support/guardrails';

const guard = (folders?) => guarded(DESTRUCTIVE, { folders });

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
    pass: lines`
      rm -rf ./dist /usr/local/go
      rm -rf ~/old /tmp/a /some/build /c
      rm -rf "$DIR" ""
      rm -rf $(mktemp -d)/*
      rm ~/a
      cd dist; (cd ~ && ls); rm -rf *
      cd dist; pushd ~; popd; rm -rf *
      cd dist; cd /; cd -; rm -rf *
      find ~ -name node_modules -exec rm -rf {} +
      find ~ -name '*.pyc' | xargs rm -rf
      find ~ -name .DS_Store -delete
      find / -name rm`,
  });
});

it('blocks emptying the project, and not tidying it', () => {
  guard().check('Bash', {
    block: lines`
      rm -rf *
      cd src && rm -R ../*
      rm -fr -- .[!.]*
      rm -r .git/*
      find . -mindepth 1 -delete
      find -type f -print0 | xargs -0 rm
      find "$PWD" -exec rm -f {} \;`,
    pass: lines`
      cd coverage && rm -rf ./*
      cd out || exit 1; rm -rf *
      mkdir -p out && cd out && rm -rf * && cmake ..
      for d in a b; do (cd $d/out && rm -rf *); done
      rm -rf */dist *.tgz .cache* .git/rebase-merge
      rm -f *
      find coverage -type f -delete
      find . -type f -mmin +60 -delete
      find . -type l -exec rm {} +
      find . -maxdepth 1 -type f -delete
      find . -type d -empty -delete
      find . -type f | grep '\.orig$' | xargs rm -rf
      find . -type f -exec grep -q GENERATED {} \; -delete
      git ls-files --deleted | xargs rm -rf`,
  });
  guard(WINDOWS).check('PowerShell', {
    block: ['ri .\\* -Recurse', 'dir -Force | ri -Recurse', 'dir . -Recurse | del', 'cmd /c "del /q /s *.*"'],
    pass: lines`
      Remove-Item * -Recurse -Include *.obj
      Remove-Item . -Recurse -Filter *.obj
      dir -Recurse -Include bin, obj | ri -Recurse
      dir -Recurse | where Length -eq 0 | ri
      dir -Recurse | Where-Object { $_.Name -eq 'obj' } | ri -Recurse
      dir out | ri -Recurse`,
  });
});

it('asks where a variable that the call does not set would, if empty, make the target vital', () => {
  const { check, decide } = guard({ home: '/home/a', project: '/home/a/shop' });
  check('Bash', {
    ask: lines`
      rm -rf $UNSET/*
      rm -rf "$\{OUT}/"
      sudo rm -rf "$PREFIX/usr"
      rm -rf ~/$NAME
      rm -rf "$HOME/$A/$B"
      rm -rf "$PWD/$OUT"
      rm -rf "$\{OUT:-}"/*
      D="$OUT/"; rm -rf "$D"*
      cd $OUT && rm -rf *
      find "$OUT/" -delete
      rsync -a --delete dist/ "$SITE/"
      ssh host 'rm -rf $APP/*'
      [ -n $OUT ] && rm -rf $OUT/*
      [ -n "$OTHER" ] && rm -rf "$OUT"/*`,
    pass: lines`
      rm -rf $OUT "$OUT/dist" "$TMPDIR/shop" build/$NAME /tmp/$NAME ~/.cache/$NAME
      rm -f $OUT/*.log
      rm -rf "$\{OUT:?}"/*
      rm -rf "$\{OUT:-dist}"/*
      OUT=dist; rm -rf $OUT/*
      D=$(mktemp -d); rm -rf "$D"/* "$D/lib"
      for d in $PACKAGES; do rm -rf $d/lib; done
      cat list | while read -r d; do rm -rf "$d/bin"; done
      [ -n "$OUT" ] && rm -rf "$OUT"/*
      if [[ -d $OUT ]]; then rm -rf "$OUT"/*; fi
      set -euo pipefail; rm -rf "$OUT"/*
      echo 'rm -rf $OUT/*'`,
    block: ['rm -rf $OUT/* ~'],
  });
  expect(decide('Bash', { command: 'rm -rf $OUT/*' }).why).toContain('if a variable in it is empty');
  guard(WINDOWS).check('PowerShell', {
    ask: lines`
      Remove-Item -Recurse "$out\*"
      Remove-Item -Recurse $env:OUT\*
      Remove-Item -Recurse "C:\$name"
      cmd /c "rd /s /q C:\%NAME%"`,
    pass: lines`
      Remove-Item -Recurse $env:TEMP\*
      $Out = 'dist'; Remove-Item -Recurse "$out\*"
      if (Test-Path $out) { Remove-Item -Recurse "$out\*" }`,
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
    pass: lines`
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
    pass: lines`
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
      parted -s /dev/vdb mklabel msdos
      wipefs --all /dev/vdb
      diskutil eraseDisk APFS a disk2`,
    pass: [
      'dd if=/dev/sda of=a.img',
      'ls > /dev/null 2>&1',
      'diskutil list',
      '',
      'parted /dev/vdb print',
      'wipefs /dev/vdb',
      'wipefs -an /dev/vdb',
    ],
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
    pass: lines`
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
      rm -r /c/windows/syswow64
      rm -rf "/c/users/zoë ng"
      rm.exe -rf 'C:\Users'
      rm -rf ..
      cmd //c "rd /s /q C:\Windows"
      powershell.exe -NoProfile -Command "Remove-Item -Recurse ~"`,
    pass: ['rm -rf dist', 'rm -rf /c/tmp', 'rm -rf "{{HOME}}\\old"'],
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
    pass: lines`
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

it('knows what else cannot be brought back', () => {
  guard({ home: '/Users/a', project: '/Users/a/code/shop' }).check('Bash', {
    block: lines`
      rm -rf /private/etc
      rm -rf /var/log
      rm -rf //etc
      rm -rf ~/.claude
      rm -rf ~/code
      rm -rf .git
      rm -rf /mnt/c/Users
      rsync -a --delete empty/ ~/
      python3 -c "shutil.rmtree('/')"
      diskutil secureErase 0 disk2
      diskutil partitionDisk disk2 GPT APFS a 100%
      psql -c 'TRUNCATE users'
      psql -c 'DELETE FROM users;'
      npx prisma migrate reset
      bundle exec rails db:drop
      redis-cli FLUSHALL
      mongosh shop --eval 'db.orders.deleteMany({ })'
      mongosh shop --eval 'db.dropDatabase()'`,
    ask: ['$RM -rf /', '"$GIT" push --force'],
    pass: lines`
      rm -rf /private/tmp/a /var/log/shop ~/.claude/cache ~/code/old
      rsync -a --delete dist/ ~/site/
      psql -c 'DELETE FROM users WHERE id = 1'
      psql -c 'select truncate(1.5, 0)'
      mongosh shop --eval 'db.orders.deleteMany({ paid: false })'
      cd $(mktemp -d) && rm -rf ..
      git checkout -bfix`,
  });
});

it('asks about a call that is too involved to follow, and soon', () => {
  const loops = `${'for a in {1..20}; do '.repeat(5)}ls${'; done'.repeat(5)}`;
  guard().check('Bash', {
    ask: [loops, 'a() { a; a; }; a', `a=b;${'a=$a$a;'.repeat(40)}`, `ls ${'{a,b}'.repeat(40)}`],
  });
});
