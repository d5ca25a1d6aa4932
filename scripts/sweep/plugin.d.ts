// The keys of a plugin's files, from the manifest reference and from what `claude plugin validate` names.
// A literal is an example of a good value.

type OneOrMore<T> = T | T[];
type Names<T> = Record<string, T>;

interface Option {
  type: 'string' | 'number' | 'boolean' | 'directory' | 'file';
  title: string;
  description: string;
  required?: boolean;
  default?: string | number | boolean | string[];
  multiple?: boolean;
  sensitive?: boolean;
  min?: number;
  max?: number;
}

interface Choice {
  type: 'string';
  title: string;
  description: string;
  default: 'x';
  options: string[];
  multiple?: boolean;
  sensitive?: boolean;
}

type RequiredChoice = Pick<Choice, 'type' | 'title' | 'description' | 'options'> & { required: true };

interface Command {
  description?: string;
  argumentHint?: string;
  model?: string;
  allowedTools?: string[];
}

interface LocalServer {
  type?: 'stdio';
  command: 'true';
  args?: string[];
  env?: Names<string>;
  cwd?: string;
  timeout?: number;
  alwaysLoad?: boolean;
}

interface RemoteServer {
  type: 'http' | 'sse' | 'ws' | 'streamable-http';
  url: 'https://a.invalid/';
  headers?: Names<string>;
  headersHelper?: string;
  oauth?: { clientId?: string; callbackPort?: number; authServerMetadataUrl?: 'https://a.invalid/'; scopes?: string };
  timeout?: number;
  alwaysLoad?: boolean;
}

interface LanguageServer {
  command: 'true';
  extensionToLanguage: { '.a': string };
  args?: string[];
  transport?: 'stdio' | 'socket';
  env?: Names<string>;
  initializationOptions?: unknown;
  settings?: unknown;
  workspaceFolder?: string;
  startupTimeout?: number;
  shutdownTimeout?: number;
  requestTimeout?: number;
  restartOnCrash?: boolean;
  maxRestarts?: number;
  diagnostics?: boolean;
}

interface Experimental {
  outputStyles?: OneOrMore<'./a.md'>;
  themes?: OneOrMore<'./a.json'>;
  monitors?:
    './a.json' | { name: string; command: 'true'; description: string; when?: 'always' | 'on-skill-invoke:a' }[];
  evals?: OneOrMore<string>;
}

export interface Manifest extends Experimental {
  name: string;
  $schema?: string;
  displayName?: string;
  version?: '1.0.0';
  description?: string;
  author?: { name: string; email?: string; url?: string };
  homepage?: string;
  repository?: string | { type?: string; url: string };
  license?: string;
  keywords?: string[];
  metadata?: unknown;
  icon?: string;
  documentationUrl?: string;
  supportUrl?: string;
  privacyPolicyUrl?: string;
  termsOfServiceUrl?: string;
  category?: string;
  strict?: boolean;
  defaultEnabled?: boolean;
  dependencies?: (
    | 'present'
    | 'present@skills-dir'
    | 'present@skills-dir@^1.0.0'
    | { name: 'present'; version?: '^1.0.0'; marketplace?: 'skills-dir' }
  )[];
  hooks?: OneOrMore<'./a.json'>;
  commands?: OneOrMore<'./a.md'> | Names<(Command & { source: './a.md' }) | (Command & { content: string })>;
  agents?: OneOrMore<'./a.md'>;
  skills?: OneOrMore<'./folder/'>;
  workflows?: OneOrMore<'./folder/'>;
  types?: './a.d.ts';
  mcpServers?: OneOrMore<
    | './a.json'
    | './a.mcpb'
    | './a.dxt'
    | 'https://a.invalid/a.mcpb'
    | Names<LocalServer | RemoteServer | { type: 'sdk'; name: string }>
  >;
  lspServers?: OneOrMore<'./a.json' | Names<LanguageServer>>;
  userConfig?: Names<Option | Choice | RequiredChoice>;
  channels?: { server: string; displayName?: string; userConfig?: Names<Option> }[];
  settings?: { agent?: string; subagentStatusLine?: { type: 'command'; command: 'true' } };
  binaries?: Names<{ sha256: string }>;
  experimental?: Experimental;
}

export interface HooksFile {
  $schema?: string;
  description?: string;
  version?: number;
}
