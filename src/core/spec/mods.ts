// What Claude Code takes for a mod, and where a mod has a say over hooks. The recorded mods.json has the evidence.
import { own, texts, type Fields } from './shape';

export const MODULE_SUFFIXES = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs'];

export const ABOUT_MODS = 'Check a mod with "claude plugin validate", and test it with "claude plugin test".';

/** In a plugin's hooks file. A manifest's `modules` is ignored. */
export const MOD_FIELDS: Fields = {
  modules: texts(
    `A mod: one module of function hooks that run inside Claude Code, by its path from this file, such as "./register.ts". ${ABOUT_MODS}`,
  ),
};

/** Each namespace of Claude Code's own events. A plugin can add more. */
export const MOD_NAMESPACES = `agent attribution audio classic clock command config engine env fs http mcp model plugin
  process prompt session settings skill state store telemetry theme tool turn ui vcs wasm`.split(/\s+/);

const CALL = ['tool.call', 'tool.check'];
/** Most mods hook this, for a command of their own. It has a say only over a prompt that starts with a slash. */
export const MOD_EVENT_ON_COMMAND = 'command.run';

const AROUND: Record<string, string[]> = {
  PreToolUse: CALL,
  PermissionRequest: CALL,
  PermissionDenied: [...CALL, 'tool.judge'],
  PostToolUse: ['tool.call'],
  PostToolUseFailure: ['tool.call'],
  UserPromptSubmit: ['prompt.submit'],
  UserPromptExpansion: ['prompt.submit', MOD_EVENT_ON_COMMAND],
  SubagentStart: ['agent.spawn'],
  PreCompact: ['session.compact'],
  PostCompact: ['session.compact'],
};

/** The events at which a mod can keep the hooks of an event from running, or overrule them. */
export const modEventsAround = (event: string): string[] => [`classic.${event}`, ...(own(AROUND, event) ?? [])];

/** These can still decide a call that the PreToolUse hooks have let through. */
export const MOD_EVENTS_PAST_HOOKS = ['tool.judge', 'classic.PermissionRequest', 'tool.run'];

/** Here a mod can rewrite or remove what a hook tells Claude, other than the reason for a block. */
export const MOD_EVENTS_ON_CONTEXT = ['prompt.attachment', 'session.append'];
