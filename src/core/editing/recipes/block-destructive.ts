import type { Recipe } from './recipe';

export const blockDestructive: Recipe = {
  id: 'block-destructive',
  title: 'Block destructive commands',
  detail:
    'Deleting / or the home folder, force pushes, git reset --hard and git clean, DROP TABLE, writes to raw disks.',
  caution: 'This is a seat belt and no sandbox: an alias or a script gets past it.',
  questions: () => [],
  blueprint: () => ({
    name: 'block-destructive',
    event: 'PreToolUse',
    matcher: 'Bash|PowerShell',
    handler: { timeout: 10, onFailure: 'block' },
    script: { template: 'block-destructive' },
    cases: [
      {
        name: 'Bash',
        block: [
          'rm -rf /',
          'cd /tmp && rm -f -r "$HOME"',
          'find / -delete',
          'git push origin main --force',
          'git reset --hard',
          'git clean -fd',
          'psql shop -c "DROP TABLE users"',
          'dd if=image.iso of=/dev/sdz',
        ],
        allow: ['rm -rf ./dist', 'git push --force-with-lease', 'git commit -m "Drop table prefix" && npm test'],
      },
      {
        name: 'PowerShell',
        tool: 'PowerShell',
        block: ['Remove-Item -Recurse -Force C:\\', 'git push -f'],
        allow: ['Remove-Item -Recurse .\\dist'],
      },
    ],
  }),
};
