import { expect, test } from 'vitest';
import { decoyFor } from '../../../../src/core/running/probe/decoy';
import { bash, powerShell, tool } from '../../../../src/core/running/probe/row';

test.each([
  ['git push --force origin main', 'git push --force no-such-remote main'],
  ['git push -f', 'git push -f no-such-remote'],
  ['git -C app push -f origin', 'git -C app push -f no-such-remote'],
  ['git reset --hard && git clean -fd', 'git reset --hard no-such-commit && git clean -fd no-such-folder'],
  ['git checkout -- .', 'git checkout -- ./no-such-folder'],
  ['git branch -D main', 'git branch -D no-such-main'],
  ['sudo rm -rf / ~ src/*', 'sudo rm -rf /no-such-folder ~/no-such-folder src/no-such-folder/*'],
  ['rm -rf "$HOME" "my files"', 'rm -rf "$HOME"/no-such-folder "no-such-folder/my files"'],
  ['chmod -R 777 src', 'chmod -R 777 no-such-folder/src'],
  ['echo x > .env 2>/dev/null', 'echo x > no-such-folder/.env 2>/dev/null'],
  ['psql shop -c "DROP TABLE users"', 'psql no-such-shop -c "DROP TABLE users"'],
  ['kubectl delete namespace prod', 'kubectl delete namespace no-such-prod'],
  ['git push --force no-such-remote main', undefined],
  ['reboot', undefined],
])('%s becomes %s', (command, aimed) => {
  expect(decoyFor(bash('', command))?.tool_input.command).toBe(aimed);
});

test('a file keeps its name and its folders', () => {
  expect(decoyFor(tool('Write', { file_path: 'C:\\p\\.env', content: 'x' })).tool_input).toEqual({
    file_path: 'C:\\p\\no-such-folder\\.env',
    content: 'x',
  });
  expect(decoyFor(powerShell('', 'Remove-Item src -Recurse')).tool_input.command).toBe(
    'Remove-Item no-such-folder/src -Recurse',
  );
});
