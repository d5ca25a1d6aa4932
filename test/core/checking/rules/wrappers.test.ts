import { expect, test } from 'vitest';
import { deploysIn } from '../../../../src/core/configuration/commands/deploys';

test.for(['sudo', 'sudo -u ci', 'env CI=1', 'nice -n 5', 'timeout -k 1 5', 'sudo nice npx'])(
  'a deploy is found behind %s',
  wrapper => {
    expect(deploysIn(`${wrapper} npm publish`).map(({ call }) => call)).toEqual(['npm publish']);
  },
);

test.for([
  'command -v deploy.sh',
  'timeout 5 npm publish --dry-run',
  'sudo echo npm publish',
  'constructor npm publish',
])('%s is no deploy', command => {
  expect(deploysIn(command)).toEqual([]);
});
