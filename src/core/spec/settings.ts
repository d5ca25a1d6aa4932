import {
  anyOf,
  filled,
  flag,
  list,
  listOf,
  mapOf,
  matching,
  number,
  object,
  oneOf,
  optionValue,
  positive,
  record,
  sameFor,
  tagged,
  text,
  texts,
  where,
  type Fields,
  type JsonType,
  type Shape,
} from './shape';

const orNull = (shape: Shape): Shape => ({
  ...shape,
  type: [shape.type as JsonType, 'null'],
  enum: shape.enum && [...shape.enum, null],
});
const commandSetting = { type: oneOf(['command']), command: text() };
const required = (fields: Fields, optional?: Fields): Shape => record({ ...fields, ...optional }, Object.keys(fields));
const fraction = (shape: Shape, wanted: string): Shape => where(shape, wanted, (value: number) => value <= 1);
const url = where(text(), 'a full URL', (value: string) => URL.canParse(value));

const checkout = { ref: text(), path: text(), sparsePaths: texts(), skipLfs: flag() };
const marketplace = tagged('source', {
  url: required({ url }, { headers: mapOf(text()), headersHelper: matching(/^[ -~]*$/, 'a command in plain ASCII') }),
  github: required({ repo: text() }, checkout),
  git: required({ url: text() }, checkout),
  npm: required(
    { package: matching(/^(@[a-z\d_.-]+\/)?[a-z\d_.-]+$/, "a package's name") },
    { version: text(), registry: matching(/^https?:\/\/./i, 'an http or https URL') },
  ),
  ...sameFor('file directory', required({ path: text() })),
  'skills-dir': object(),
  hostPattern: required({ hostPattern: text() }),
  pathPattern: required({ pathPattern: text() }),
  settings: required(
    {
      name: matching(/^[^ /\\]+$/, 'a name without spaces or slashes'),
      plugins: listOf(required({ name: text(), source: object() })),
    },
    { owner: required({ name: filled }, { email: text(), url: text() }) },
  ),
});

const paths = anyOf(
  text(),
  where(texts(), 'a list of one or more strings', (items: string[]) => items.length > 0),
);
const variable = matching(/^[a-z_]\w*$/i, "a variable's name");
const mode = oneOf(['deny', 'mask']);
const sandbox = record({
  ...sameFor(
    `enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox
    allowNestedUserNamespaces allowNewRepositories enableWeakerNetworkIsolation allowAppleEvents
    allowManagedExcludedCommandsOnly`,
    flag(),
  ),
  network: record({
    ...sameFor('allowedDomains deniedDomains trustGitOverSsh allowUnixSockets allowMachLookup', texts()),
    ...sameFor('strictAllowlist allowManagedDomainsOnly allowAllUnixSockets allowLocalBinding', flag()),
    ...sameFor('httpProxyPort socksProxyPort', number()),
    allowLocalPorts: listOf(where(positive, 'a port from 1 to 65535', (port: number) => port <= 65_535)),
    tlsTerminate: record({
      ...sameFor('caCertPath caKeyPath', filled),
      excludeDomains: texts(),
      onlyWhereNeeded: flag(),
      extraCaCertPaths: listOf(filled),
    }),
  }),
  filesystem: record({
    ...sameFor('allowWrite denyWrite denyRead allowRead', texts()),
    ...sameFor('allowManagedReadPathsOnly disabled', flag()),
    deny: listOf(anyOf(paths, required({ path: paths }))),
  }),
  credentials: record({
    preset: oneOf(['standard', 'none']),
    files: listOf(required({ path: filled, mode })),
    envVars: listOf(required({ name: variable, mode })),
    allowPlaintextInject: flag(),
    awsPairs: listOf(required(sameFor('accessKeyIdVar secretAccessKeyVar', variable), { sessionTokenVar: variable })),
    sigv4: record(sameFor('streaming presigned sigv4a', oneOf(['deny', 'passthrough']))),
  }),
  ignoreViolations: mapOf(texts()),
  excludedCommands: texts(),
  ripgrep: required({ command: text() }, { args: texts() }),
});

/** The settings, other than `hooks`, that govern hooks. */
export const HOOK_SETTINGS: Fields = {
  disableAllHooks: flag('Switches off every hook, except managed ones when it is set outside managed settings.'),
  allowManagedHooksOnly: orNull(flag('In managed settings: no other hooks run.')),
  allowedHttpHookUrls: texts('The URLs that HTTP hooks may call. * is a wildcard.'),
  httpHookAllowedEnvVars: texts('The only variables that any HTTP hook may put in a header.'),
};

/**
 * Settings for which a value of another shape makes Claude Code ignore the whole file. It tolerates bad values
 * in the others, and only the program tells which is which: `npm run sweep` asks it about each key.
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
  allowedChannelPlugins: listOf(required(sameFor('marketplace plugin', text()))),
  sshConfigs: listOf(
    required(sameFor('id name sshHost', text()), {
      sshPort: { type: 'integer' },
      ...sameFor('sshIdentityFile startDirectory', text()),
    }),
  ),
  ...sameFor('strictKnownMarketplaces allowedMarketplaces blockedMarketplaces', orNull(listOf(marketplace))),
  ...sameFor('cleanupPeriodDays skillListingMaxDescChars', positive),
  ...sameFor('parentSettingsBehavior managedSourcesBehavior', oneOf(['first-wins', 'merge'])),
  ...sameFor('enabledMcpjsonServers disabledMcpjsonServers', anyOf(texts(), matching(/^[\w-]+$/, 'a list of strings'))),
  disableAutoMode: orNull(oneOf(['disable'])),
  desktopSessionCleanupPeriodDays: { type: 'integer', minimum: 0 },
  disableDeepLinkRegistration: anyOf(orNull(oneOf(['disable'])), flag()),
  skillListingBudgetFraction: fraction({ type: 'number', exclusiveMinimum: 0 }, 'a number above 0, up to 1'),
  feedbackSurveyRate: fraction({ type: 'number', minimum: 0 }, 'a number from 0 to 1'),
  attribution: anyOf(record({ commit: text(), pr: text(), sessionUrl: flag() }), flag()),
  forceLoginOrgUUID: anyOf(text(), texts()),
  timeFormat: text(),
  workflowSizeGuideline: oneOf(['unrestricted', 'small', 'medium', 'large']),
  defaultShell: oneOf(['bash', 'powershell']),
  feedbackDrafts: orNull(oneOf(['notify', 'quiet', 'off'])),
  autoUpdatesChannel: oneOf(['latest', 'stable', 'rc']),
  tui: oneOf(['default', 'fullscreen']),
  daemonColdStart: oneOf(['transient', 'ask']),
  defaultView: oneOf(['chat', 'transcript']),
  env: object(),
  pluginConfigs: mapOf(record({ options: mapOf(optionValue), mcpServers: mapOf(mapOf(optionValue)) })),
  modelOverrides: mapOf(text()),
  skillOverrides: mapOf(oneOf(['on', 'name-only', 'user-invocable-only', 'off'])),
  enabledPlugins: mapOf(anyOf(flag(), texts())),
  fileSuggestion: record(commandSetting, ['type', 'command']),
  statusLine: record({ ...commandSetting, padding: number(), hideVimModeIndicator: flag() }, ['type', 'command']),
  spinnerVerbs: record({ mode: oneOf(['append', 'replace']), verbs: texts() }, ['mode', 'verbs']),
  permissions: record({
    ...sameFor('allow deny ask', list()),
    ...sameFor('disableBypassPermissionsMode disableAutoMode', oneOf(['disable'])),
    ...sameFor(
      `blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting
      webFetchAllowRulesSkipAsk`,
      flag(),
    ),
    additionalDirectories: texts(),
    defaultMode: oneOf(['default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions']),
  }),
  sandbox,
  worktree: record({ symlinkDirectories: texts(), sparsePaths: texts(), baseRef: oneOf(['fresh', 'head']) }),
  remote: record({ defaultEnvironmentId: text() }),
  voice: record({ enabled: flag(), autoSubmit: flag(), mode: oneOf(['hold', 'tap']) }),
  autoMode: record({ ...sameFor('allow soft_deny hard_deny environment', texts()), classifyAllShell: flag() }),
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
