// Keeps Confirm away from every real model and credential.
import { NO_TRAFFIC } from '../../../core/running/confirm/addresses';
import { sameFor } from '../../../core/spec/shape';

/** Claude Code's own variables choose providers and hold tokens, and new ones keep coming: only known ones pass. */
const CLAUDE_CODES_OWN = /^(ANTHROPIC_|CLAUDE_CODE_|CLAUDECODE$|AWS_BEARER_TOKEN_BEDROCK$)/i;
const AFFECTING_HOOKS = [
  ...['GIT_BASH_PATH', 'SHELL', 'SHELL_PREFIX', 'USE_POWERSHELL_TOOL', 'POWERSHELL_RESPECT_EXECUTION_POLICY'],
  ...['PLUGIN_CACHE_DIR', 'PLUGIN_DIRS', 'PLUGIN_SEED_DIR', 'TMPDIR', 'SAFE_MODE', 'SIMPLE', 'SUBPROCESS_ENV_SCRUB'],
  ...['SESSIONEND_HOOKS_TIMEOUT_MS', 'STOP_HOOK_BLOCK_CAP'],
].map(name => `CLAUDE_CODE_${name}`);

/** Settings that name a program whose output is a credential. */
export const NO_CREDENTIAL_HELPERS = sameFor(
  'apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh otelHeadersHelper',
  '',
);

export const withoutProviders = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(env).filter(([name]) => !CLAUDE_CODES_OWN.test(name) || AFFECTING_HOOKS.includes(name)),
  );

/** The variables that point Claude Code at the scripted model. */
export const scriptedModelEnv = (port: number): Record<string, string> => ({
  ANTHROPIC_BASE_URL: `http://127.0.0.1:${port}`,
  ANTHROPIC_API_KEY: 'scripted-model',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
});

/** The variables that keep it there, whatever the settings say. `env` is what it would have otherwise. */
export function isolatingEnv(port: number, env: NodeJS.ProcessEnv): Record<string, string> {
  const unproxied = env.no_proxy ?? env.NO_PROXY;
  const direct = unproxied === '*' ? unproxied : [unproxied, '127.0.0.1'].filter(Boolean).join(',');
  return {
    ...scriptedModelEnv(port),
    // With this, it ignores providers, addresses and credentials in all settings files, managed ones included.
    CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: '1',
    ...NO_TRAFFIC,
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
    // A mod that is saved meanwhile must not reload, since it has not been looked at.
    CLAUDE_CODE_PLUGIN_DIR_WATCH: '0',
    // If Hookwright is killed, the model goes with it, and Claude Code must not wait for it to come back.
    CLAUDE_CODE_MAX_RETRIES: '0',
    // The model calls the tool without searching for it first.
    ENABLE_TOOL_SEARCH: 'false',
    NO_PROXY: direct,
    no_proxy: direct,
  };
}
