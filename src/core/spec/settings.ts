import {
  flag,
  list,
  number,
  object,
  oneOf,
  record,
  sameFor,
  text,
  texts,
  type Fields,
  type JsonType,
  type Shape,
} from './shape';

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
  ...sameFor(
    `$schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
    processWrapper attributionProject model prUrlTemplate otelHeadersHelper outputStyle language advisorModel agent
    minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl plansDirectory timeZone
    autoMemoryDirectory claudeMd pluginTrustMessage`,
    text(),
  ),
  ...sameFor(
    `respectGitignore wslInheritsWindowsSettings includeCoAuthoredBy includeGitInstructions disableReplyCheck
    workflowKeywordTriggerEnabled bashEditDiffEnabled respondToBashCommands allowAllClaudeAiMcps
    allowClaudeInChromeWithManagedMcp allowNestedModelAccessUnderForceLogin forceRemoteSettingsRefresh
    spinnerTipsEnabled syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled fastMode
    promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept prefersReducedMotion
    autoMemoryEnabled autoDreamEnabled showThinkingSummaries verbose autoCompactEnabled precomputeCompactionEnabled
    idleCompaction switchModelsOnFlag autoScrollEnabled wheelScrollAccelerationEnabled showTurnDuration
    showMessageTimestamps terminalProgressBarEnabled todoFeatureEnabled inputNeededNotifEnabled
    agentPushNotifEnabled voiceEnabled`,
    flag(),
  ),
  ...sameFor(
    `syncClaudeAiSkills syncClaudeAiPlugins enforceAvailableModels enableAllProjectMcpServers
    disableClaudeAiConnectors disableBundledSkills disableAgentView disableRemoteControl disableWorkflows
    disableArtifact enableArtifact enableWorkflows disableSkillShellExecution disableWindowsBashCommandSplit
    allowManagedPermissionRulesOnly allowManagedMcpServersOnly disableCommandPluginSources disableSideloadFlags
    skipWebFetchPreflight fastModePerSessionOptIn channelsEnabled skipDangerousModePermissionPrompt
    autoContinueAtUsageLimit fileCheckpointingEnabled remoteControlAtStartup isolatePeerMachines autoUploadSessions
    skipAutoPermissionPrompt useAutoModeDuringPlan`,
    orNull(flag()),
  ),
  ...sameFor(
    `fallbackModel availableModels pluginSuggestionMarketplaces
    companyAnnouncements claudeMdExcludes`,
    texts(),
  ),
  ...sameFor('allowedChannelPlugins sshConfigs', objects),
  ...sameFor('strictKnownMarketplaces blockedMarketplaces', orNull(objects)),
  ...sameFor('cleanupPeriodDays skillListingMaxDescChars', count),
  ...sameFor('parentSettingsBehavior managedSourcesBehavior', oneOf(['first-wins', 'merge'])),
  ...sameFor('enabledMcpjsonServers disabledMcpjsonServers', { ...texts(), type: ['array', 'string'] }),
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
    ...sameFor('allow deny ask', list()),
    ...sameFor('disableBypassPermissionsMode disableAutoMode', oneOf(['disable'])),
    additionalDirectories: texts(),
    defaultMode: oneOf(['default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions']),
  }),
  sandbox: record({
    ...sameFor('enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands', flag()),
    ...sameFor('filesystem credentials ripgrep ignoreViolations', object()),
    network: record({ allowedDomains: list() }),
    excludedCommands: list(),
  }),
  worktree: record({ symlinkDirectories: list(), sparsePaths: list(), baseRef: oneOf(['fresh', 'head']) }),
  remote: record({ defaultEnvironmentId: text() }),
  voice: record({ enabled: flag(), autoSubmit: flag(), mode: oneOf(['hold', 'tap']) }),
  autoMode: record(sameFor('allow soft_deny hard_deny environment', list())),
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
