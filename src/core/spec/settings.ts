import {
  flag,
  list,
  number,
  object,
  oneOf,
  record,
  text,
  texts,
  type Fields,
  type JsonType,
  type Shape,
} from './shape';

const each = (shape: Shape, names: string): Fields =>
  Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map(name => [name, shape]),
  );
const orNull = (shape: Shape): Shape => ({
  ...shape,
  type: [shape.type as JsonType, 'null'],
  enum: shape.enum && [...shape.enum, null],
});
const mapOf = (additionalProperties: Shape): Shape => ({ type: 'object', additionalProperties });
const objects: Shape = { type: 'array', items: object() };
const count: Shape = { type: 'integer', minimum: 1 };
const commandSetting = { type: oneOf(['command']), command: text() };

/** The settings, other than `hooks`, that govern hooks. */
export const HOOK_SETTINGS: Fields = {
  disableAllHooks: flag('Switches off every hook, except managed ones when it is set outside managed settings.'),
  allowManagedHooksOnly: orNull(flag('In managed settings: no other hooks run.')),
  allowedHttpHookUrls: texts('The URLs that HTTP hooks may call. * is a wildcard.'),
  httpHookAllowedEnvVars: texts('The only variables that any HTTP hook may put in a header.'),
};

/**
 * Settings for which a value of another shape makes Claude Code ignore the whole file. It tolerates bad values
 * in the others, and only the program tells which is which: test/claude/loading.test.ts asks it about each of these.
 */
export const STRICT_SETTINGS: Fields = {
  ...HOOK_SETTINGS,
  ...each(
    text(),
    `
    $schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
    processWrapper attributionProject model prUrlTemplate otelHeadersHelper outputStyle language advisorModel agent
    minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl plansDirectory timeZone
    autoMemoryDirectory claudeMd pluginTrustMessage`,
  ),
  ...each(
    flag(),
    `
    respectGitignore wslInheritsWindowsSettings includeCoAuthoredBy includeGitInstructions disableReplyCheck
    workflowKeywordTriggerEnabled bashEditDiffEnabled respondToBashCommands allowAllClaudeAiMcps
    allowClaudeInChromeWithManagedMcp allowNestedModelAccessUnderForceLogin forceRemoteSettingsRefresh
    spinnerTipsEnabled syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled fastMode
    promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept prefersReducedMotion
    autoMemoryEnabled autoDreamEnabled showThinkingSummaries verbose autoCompactEnabled precomputeCompactionEnabled
    idleCompaction switchModelsOnFlag autoScrollEnabled wheelScrollAccelerationEnabled showTurnDuration
    showMessageTimestamps terminalProgressBarEnabled todoFeatureEnabled inputNeededNotifEnabled
    agentPushNotifEnabled voiceEnabled`,
  ),
  ...each(
    orNull(flag()),
    `
    syncClaudeAiSkills syncClaudeAiPlugins enforceAvailableModels enableAllProjectMcpServers
    disableClaudeAiConnectors disableBundledSkills disableAgentView disableRemoteControl disableWorkflows
    disableArtifact enableArtifact enableWorkflows disableSkillShellExecution disableWindowsBashCommandSplit
    allowManagedPermissionRulesOnly allowManagedMcpServersOnly disableCommandPluginSources disableSideloadFlags
    skipWebFetchPreflight fastModePerSessionOptIn channelsEnabled skipDangerousModePermissionPrompt
    autoContinueAtUsageLimit fileCheckpointingEnabled remoteControlAtStartup isolatePeerMachines autoUploadSessions
    skipAutoPermissionPrompt useAutoModeDuringPlan`,
  ),
  ...each(
    texts(),
    `
    fallbackModel availableModels pluginSuggestionMarketplaces
    companyAnnouncements claudeMdExcludes`,
  ),
  ...each(objects, 'allowedChannelPlugins sshConfigs'),
  ...each(orNull(objects), 'strictKnownMarketplaces blockedMarketplaces'),
  ...each(count, 'cleanupPeriodDays skillListingMaxDescChars'),
  ...each(oneOf(['first-wins', 'merge']), 'parentSettingsBehavior managedSourcesBehavior'),
  ...each({ ...texts(), type: ['array', 'string'] }, 'enabledMcpjsonServers disabledMcpjsonServers'),
  disableAutoMode: orNull(oneOf(['disable'])),
  desktopSessionCleanupPeriodDays: { type: 'integer', minimum: 0 },
  skillListingBudgetFraction: { type: 'number', exclusiveMinimum: 0 },
  feedbackSurveyRate: { type: 'number', minimum: 0 },
  attribution: { type: ['object', 'boolean'] },
  forceLoginOrgUUID: { type: ['string', 'array'] },
  timeFormat: text(),
  workflowSizeGuideline: oneOf(['unrestricted', 'small', 'medium', 'large']),
  defaultShell: oneOf(['bash', 'powershell']),
  feedbackDrafts: orNull(oneOf(['notify', 'quiet', 'off'])),
  autoUpdatesChannel: oneOf(['latest', 'stable', 'rc']),
  tui: oneOf(['default', 'fullscreen']),
  daemonColdStart: oneOf(['transient', 'ask']),
  defaultView: oneOf(['chat', 'transcript']),
  env: object(),
  pluginConfigs: object(),
  modelOverrides: mapOf(text()),
  skillOverrides: mapOf(oneOf(['on', 'name-only', 'user-invocable-only', 'off'])),
  enabledPlugins: mapOf({ type: ['boolean', 'array'] }),
  fileSuggestion: record(commandSetting, ['type', 'command']),
  statusLine: record({ ...commandSetting, padding: number(), hideVimModeIndicator: flag() }, ['type', 'command']),
  spinnerVerbs: record({ mode: oneOf(['append', 'replace']), verbs: texts() }, ['mode', 'verbs']),
  permissions: record({
    ...each(list(), 'allow deny ask'),
    ...each(oneOf(['disable']), 'disableBypassPermissionsMode disableAutoMode'),
    additionalDirectories: texts(),
    defaultMode: oneOf(['default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions']),
  }),
  sandbox: record({
    ...each(flag(), 'enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands'),
    ...each(object(), 'filesystem credentials ripgrep ignoreViolations'),
    network: record({ allowedDomains: list() }),
    excludedCommands: list(),
  }),
  worktree: record({ symlinkDirectories: list(), sparsePaths: list(), baseRef: oneOf(['fresh', 'head']) }),
  remote: record({ defaultEnvironmentId: text() }),
  voice: record({ enabled: flag(), autoSubmit: flag(), mode: oneOf(['hold', 'tap']) }),
  autoMode: record(each(list(), 'allow soft_deny hard_deny environment')),
};

/** Top-level keys that grant nothing and start nothing by themselves, in settings, a hooks file or frontmatter. */
export const HARMLESS_SETTINGS: readonly string[] = [
  ...['$schema', 'name', 'description', 'argument-hint', 'color', 'hooks', 'model', 'effortLevel', 'language', 'theme'],
  ...['attribution', 'includeCoAuthoredBy', 'alwaysThinkingEnabled', 'spinnerTipsEnabled', 'verbose'],
];

/** Settings whose keys are the user's own names, so Claude Code does not look for misplaced hooks in them. */
export const FREE_FORM_SETTINGS: readonly string[] = [
  ...['env', 'enabledPlugins', 'pluginConfigs', 'mcpServers', 'managedMcpServers', 'extraKnownMarketplaces'],
  ...['skillOverrides', 'modelSettings'],
];
