import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { asEditorGlob } from '../../core/paths';
import type { Machine } from '../../node/machine';
import { CHANGED, type ProjectChange, type Requests } from '../../protocol/requests';
import { afterActivation } from '../workbench/lazily';

/** By path, not language: these files open as json, jsonc, markdown, skill or chatagent. */
const HOOK_FILES = [
  '**/.claude/{settings,settings.local,hooks}.json',
  '**/hookwright/*.json',
  '**/hookwright/cases/**/*.json',
  '**/.claude-plugin/*.json',
  '**/hooks/*.json',
  '**/*hooks*.json',
  '**/SKILL.md',
  '**/{agents,commands}/**/*.md',
];

/** Scripts get findings, fixes and a lens too. Only one that lies where hooks usually do starts the server. */
const LIKELY_SCRIPTS = ['**/.claude/{hooks,hookwright,scripts}/**', '**/hooks/*.{sh,py,mjs,cjs}'];
const SCRIPTS = ['**/*.{sh,bash,py,js,mjs,cjs,ts}', '**/.claude/{hooks,hookwright}/**'];

/** The language server, started when something first needs it. */
export class Server {
  private readonly changed = new vscode.EventEmitter<ProjectChange | undefined>();
  /** Undefined when the server has started or restarted, after which any project may differ. */
  readonly onDidChange = this.changed.event;
  readonly selector: { scheme: string; pattern: string }[];
  private client?: Promise<LanguageClient>;

  constructor(
    private readonly context: vscode.ExtensionContext,
    machine: Machine,
  ) {
    const inside = (folder: string, pattern: string) => `${asEditorGlob(folder).replace(/[[\]{}*?]/g, '?')}/${pattern}`;
    const patterns = [
      ...HOOK_FILES,
      inside(machine.configDir, 'settings*.json'),
      inside(machine.managedDir, '**/*.json'),
    ];
    this.selector = patterns.map(pattern => ({ scheme: 'file', pattern }));

    const starters = [...this.selector, ...LIKELY_SCRIPTS.map(pattern => ({ scheme: 'file', pattern }))];
    const startFor = (document: vscode.TextDocument) => {
      if (!this.client && vscode.languages.match(starters, document))
        afterActivation({ context }, () => this.started());
    };
    context.subscriptions.push(this.changed, vscode.workspace.onDidOpenTextDocument(startFor));
    vscode.workspace.textDocuments.forEach(startFor);
  }

  get isStarted(): boolean {
    return this.client !== undefined;
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result']> {
    const client = await this.started();
    // The client restarts a server that crashes, but gives up on one that keeps doing so.
    if (client.needsStart()) await client.start();
    return client.sendRequest(method, params);
  }

  async stop(): Promise<void> {
    await (await this.client)?.dispose();
  }

  private started(): Promise<LanguageClient> {
    return (this.client ??= this.start());
  }

  private async start(): Promise<LanguageClient> {
    const { createClient } = await import('./language-client');
    const scripts = SCRIPTS.map(pattern => ({ scheme: 'file', pattern }));
    const client = createClient(this.context, [...this.selector, ...scripts]);
    client.onNotification(CHANGED, (change: ProjectChange) => this.changed.fire(change));
    client.onDidChangeState(() => client.isRunning() && this.changed.fire(undefined));
    await client.start();
    return client;
  }
}
