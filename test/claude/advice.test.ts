import { once } from 'node:events';
import http from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { answerToUser } from '../../src/core/spec/answers';
import { eventNamed } from '../../src/core/spec/events';
import { play } from '../support/claude-code.mjs';
import { command, placeWith } from '../support/cli.mjs';

const onStop = (...hooks) => placeWith({ files: { '.claude/settings.json': { hooks: { Stop: [{ hooks }] } } } });

it('stops after the answer that a Stop hook is advised to print', async () => {
  const answer = JSON.stringify(answerToUser(eventNamed('Stop'), 'All good'));
  const place = onStop(command(`touch ran; echo '${answer}'`));
  const { turns } = await play(place, { steps: [] });
  expect([place.has('ran'), turns.length]).toEqual([true, 1]);
});

it('calls a host and a port only with http:// before them', async () => {
  const called = [];
  const server = http.createServer((request, response) => (called.push(request.url), response.end('{}')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const host = `localhost:${server.address().port}`;
  await play(onStop(...[`${host}/bare`, `http://${host}/full`].map(url => ({ type: 'http', url }))), { steps: [] });
  expect(called).toEqual(['/full']);
});
