import type { Recipe } from './recipe';

const BLOCKED = {
  'rm -rf /': 'deletes',
  'cd /tmp &&  rm  -f -r ~': 'deletes',
  'psql shop -c "DROP TABLE users"': 'drops',
  'echo "drop database shop" | mysql': 'drops',
  'git push origin main --force': 'force push',
  'dd if=image.iso of=/dev/sdz': 'raw disk',
};
const ALLOWED = ['rm -rf ./dist', 'git push --force-with-lease', 'grep -r "DROP TABLE" migrations'];
const call = (command: string) => ({ tool_name: 'Bash', tool_input: { command } });

export const blockDestructive: Recipe = {
  id: 'block-destructive',
  title: 'Block destructive commands',
  detail: 'Deleting / or the home folder, DROP TABLE and DROP DATABASE, force pushes, writes to raw disks.',
  caution: 'This is a seat belt and no sandbox: a variable, an alias or a script gets past it.',
  questions: () => [],
  blueprint: () => ({
    name: 'block-destructive',
    event: 'PreToolUse',
    matcher: 'Bash',
    handler: { timeout: 10, onFailure: 'block' },
    script: { template: 'block-destructive' },
    cases: [
      ...Object.entries(BLOCKED).map(([command, reason]) => ({
        name: `blocks ${command}`,
        input: call(command),
        expect: { blocked: true, claudeSees: [reason] },
      })),
      ...ALLOWED.map(command => ({ name: `allows ${command}`, input: call(command), expect: { blocked: false } })),
    ],
  }),
};
