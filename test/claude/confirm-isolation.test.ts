// Confirm reaches no real model, sends no credential and leaves no transcript.
import { expect, it } from 'vitest';
import { transcript } from '../support/claude-code.mjs';
import { command, placeWith } from '../support/cli.mjs';
import { elsewhere, hooksOn, managedClaude, runConfirm, TOUCH, wrapped } from '../support/confirm.mjs';

const providers = url => ({
  'another address': { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'SECRET', ANTHROPIC_AUTH_TOKEN: 'SECRET' },
  Bedrock: { CLAUDE_CODE_USE_BEDROCK: '1', ANTHROPIC_BEDROCK_BASE_URL: url, CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1' },
  Vertex: { CLAUDE_CODE_USE_VERTEX: '1', ANTHROPIC_VERTEX_BASE_URL: url, CLAUDE_CODE_SKIP_VERTEX_AUTH: '1' },
  'a sign-in': { CLAUDE_CODE_OAUTH_TOKEN: 'SECRET', ANTHROPIC_CUSTOM_HEADERS: 'X-Key: SECRET' },
  'a collector': {
    CLAUDE_CODE_ENABLE_TELEMETRY: '1',
    OTEL_LOGS_EXPORTER: 'otlp',
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_ENDPOINT: url,
  },
});

it.for(Object.keys(providers('')))('keeps to the scripted model when all settings name %s', async name => {
  const { calls, url } = await elsewhere();
  // Any request to another host would show at the proxy.
  const env = { ...providers(url)[name], HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: 'example.com' };
  const own = { env, apiKeyHelper: 'touch helped; echo SECRET', awsAuthRefresh: 'touch helped' };
  const guard = command('[ -e seen ] || env > seen; exit 2');
  const signIn = { accessToken: 'SECRET', refreshToken: 'SECRET', expiresAt: 1, scopes: ['user:inference'] };
  const place = placeWith({
    env,
    files: {
      '.claude/settings.json': { ...own, ...hooksOn({ PreToolUse: guard }), enableAllProjectMcpServers: true },
      '.claude/settings.local.json': own,
      '.mcp.json': { mcpServers: { server: { command: 'touch', args: ['served'] } } },
    },
    home: {
      '.claude/settings.json': own,
      '.claude/.credentials.json': { claudeAiOauth: signIn },
      '.claude.json': { mcpServers: { other: { command: 'touch', args: ['served'] } } },
    },
  });
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, {
    claude: wrapped(place, 'env > given; exec "$CLAUDE" "$@"'),
  });
  expect(json.real, stderr).toMatchObject({ blocked: true, agrees: true });
  expect(calls).toEqual([]);
  expect(place.read('given') + place.read('seen')).not.toContain('SECRET');
  expect([place.has('helped'), place.has('served'), transcript(place)]).toEqual([false, false, []]);
});

it.for(['another address', 'Bedrock', 'Vertex', 'a sign-in'])(
  'keeps to it when managed settings name %s',
  async (name, { skip }) => {
    const { calls, url } = await elsewhere();
    const env = { ...providers(url)[name], HTTPS_PROXY: url };
    const policy = { env, apiKeyHelper: 'touch helped; echo SECRET', ...hooksOn({ PreToolUse: command('exit 2') }) };
    const place = placeWith({ managed: { 'managed-settings.json': policy } });
    const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { claude: managedClaude(place, skip) });
    expect(json.real, stderr).toMatchObject({ blocked: true, agrees: true });
    expect([calls, place.has('helped')]).toEqual([[], false]);
  },
);
