import { basename, dirname, join } from 'node:path';
import { configure, type Configuration } from '../../core/configuration/configuration';
import { unmetDependencies } from '../../core/configuration/dependencies';
import type { Plugin, Source } from '../../core/configuration/hook';
import { readHookFile, voidedBy, type FileContent, type HookFile } from '../../core/configuration/hook-file';
import type { Mod } from '../../core/configuration/mod';
import { manifestPaths } from '../../core/configuration/read-top-level';
import { samePath, withSlashes } from '../../core/paths';
import { quote } from '../../core/wording';
import { logError } from '../log-error';
import type { Machine } from '../machine';
import { enabledPlugins, pluginDataDir, pluginNameAt, pluginsAmongSkills, pluginsFolder } from './installed-plugins';
import {
  dropInFolder,
  manifestOf,
  pluginRootOf,
  repositoryAround,
  repositorySources,
  settingsSources,
  switchedOffSources,
  unreadSources,
} from './locations';
import type { Listing } from './marketplaces';
import { absolutePath, type Consult } from './paths';
import { readContent } from './read-content';
import { modsIn } from './read-mods';
import { componentFiles, pluginRoots } from './search';
import { IF_TRUSTED, mainAgent, startingEnv } from './session-start';

export interface Reach {
  /** Also search for skills, agents, plugins being written and files that Claude Code never reads. */
  everything?: boolean;
  /** Files to read whether or not a search would find them. */
  also?: readonly string[];
  /** The only settings files to read, besides the managed ones, as with Claude Code's `--setting-sources`. */
  settings?: readonly string[];
  /** Also read the plugins among the project's skills, which load only in a folder that Claude Code trusts. */
  ifTrusted?: boolean;
}

type Owner = Pick<Source, 'plugin' | 'condition' | 'readOnly' | 'unread'>;
type PluginOwner = Owner & { plugin: Plugin; listing?: Listing };

/** A plugin's manifest, its entry in a marketplace where that has hooks, and what these mean for its other files. */
interface Declarations {
  files: HookFile[];
  source: Omit<Source, 'path' | 'format'>;
}

/** One marketplace's file holds the entries of many plugins. */
const keyOf = ({ path, isEntry, name }: Source) => (isEntry ? `${path}#${name}` : path);

/** Finds and reads the hook files of projects, parsing again only what has changed. */
export class ProjectReader {
  private readonly parsed = new Map<string, { key: string; file: HookFile }>();
  private readonly searches = new Map<string, { found: string[]; consulted: Set<string> }>();

  constructor(
    readonly machine: Machine,
    /** The text of a file that is open in an editor. */
    private readonly openText: (path: string, onDisk?: string) => string | undefined = () => undefined,
    /** Is told of every path that an answer depends on, each time that the answer is given. */
    readonly consult: Consult = () => undefined,
  ) {}

  /** Forgets the searches that consulted one of these paths, or else all. */
  forgetSearches(paths?: readonly string[]): void {
    for (const [key, { consulted }] of this.searches)
      if (!paths || paths.some(path => consulted.has(path))) this.searches.delete(key);
  }

  files(project: string, { everything, also = [], settings: only, ifTrusted }: Reach = {}): HookFile[] {
    const found = new Map<string, HookFile>();
    const add = (source: Source) => {
      const file = found.get(source.path) ?? this.read(source);
      if (file) found.set(source.path, file);
      return file;
    };
    const addComponents = (folder: string, owner: Owner) => {
      if (everything) for (const path of this.search(componentFiles, folder)) add(componentSource(path, owner));
    };
    const addPlugin = (owner: PluginOwner, declared?: Declarations) => {
      for (const file of this.pluginFiles(owner, declared))
        if (!found.has(keyOf(file.source))) found.set(keyOf(file.source), file);
      addComponents(owner.plugin.root, { ...owner, unread: whyUnloaded(found.get(manifestOf(owner.plugin.root))) });
    };

    this.consult(dropInFolder(this.machine.managedDir));
    const sources = this.fixedSources(project).filter(
      ({ path, scope }) => !only || scope === 'managed' || only.includes(path),
    );
    sources.forEach(add);
    const reads = (scope: Source['scope']) => sources.some(source => source.scope === scope);
    const settings = [...found.values()];
    const uninstalled = (root: string) => uninstalledPlugin(root, pluginsFolder(this.machine, settings));
    const skills = reads('user') ? join(this.machine.configDir, 'skills') : undefined;
    const enabled = enabledPlugins(this.machine, { project, skills, ifTrusted }, settings, this.consult);
    const owners = enabled.map(({ copied, ...owner }) => ({ ...owner, readOnly: copied }));
    for (const { owner, declared } of this.withMissingDependencies(owners)) addPlugin(owner, declared);
    if (ifTrusted && reads('project')) {
      for (const { root } of pluginsAmongSkills(join(project, '.claude', 'skills'), settings, this.consult))
        addPlugin({ ...uninstalled(root), condition: IF_TRUSTED });
    }
    const agent = mainAgent(project, settings, {
      machine: this.machine,
      componentsIn: folder => this.search(componentFiles, folder),
      textOf: path => this.content(path)?.text ?? '',
    });
    if (agent) add(agent);
    addComponents(this.machine.configDir, {});
    addComponents(join(project, '.claude'), {});
    // A whole home folder is too much to search, and is nobody's plugin.
    if (everything && !samePath(project, this.machine.home)) {
      for (const root of this.search(pluginRoots, project)) addPlugin(uninstalled(root));
    }
    // After the plugins, since a manifest may name one of these files.
    for (const source of unreadSources(this.machine, project))
      if (everything || also.includes(source.path)) add(source);

    for (const path of also) {
      if ([...found.values()].some(({ source }) => source.path === path)) continue;
      const root = pluginRootOf(path);
      if (path.endsWith('.md')) {
        add(componentSource(path, root ? uninstalled(root) : {}));
        continue;
      }
      const owner = uninstalled(root ?? dirname(path));
      addPlugin(owner);
      add({ ...owner, path, scope: 'plugin', format: 'plugin-hooks', name: owner.plugin.name });
    }
    const env = reads('user') && startingEnv(this.machine);
    return [...found.values()].map(file => (env ? { ...file, startingEnv: env } : file));
  }

  /** The files, and an empty one for each settings file or store that an edit could create. */
  withBlanks(project: string, files: readonly HookFile[]): HookFile[] {
    const paths = new Set(files.map(({ source }) => source.path));
    const missing = this.fixedSources(project).filter(
      ({ path, readOnly }) => !readOnly && !paths.has(path) && paths.add(path),
    );
    return [...files, ...missing.map(source => readHookFile(source, { text: '' }))];
  }

  /** The mods that the plugin in a folder names, whatever else is wrong with it. */
  modsAt(root: string): Mod[] {
    return this.pluginFiles(uninstalledPlugin(root, pluginsFolder(this.machine, []))).flatMap(({ mods = [] }) => mods);
  }

  content(path: string): FileContent | undefined {
    this.consult(path);
    const onDisk = readContent(path);
    const text = this.openText(path, onDisk?.text);
    return text === undefined ? onDisk : { text, byteOrderMark: onDisk?.byteOrderMark };
  }

  /** The settings files and stores, which need no search. */
  private fixedSources(project: string): Source[] {
    return [
      ...settingsSources(this.machine, project),
      ...switchedOffSources(this.machine, project),
      ...repositorySources(repositoryAround(this.machine, project, this.consult)),
    ];
  }

  private read(source: Source): HookFile | undefined {
    const content = this.content(source.path);
    if (!content) return undefined;
    const key = JSON.stringify([source, content.byteOrderMark, content.error]);
    const known = this.parsed.get(keyOf(source));
    if (known?.key === key && known.file.text === content.text) return known.file;
    const file = readContained(source, content);
    this.parsed.set(keyOf(source), { key, file });
    return file;
  }

  private search(find: (folder: string, consult: Consult) => string[], folder: string): string[] {
    const key = `${find === pluginRoots}:${folder}`;
    const known = this.searches.get(key);
    if (known) {
      for (const path of known.consulted) this.consult(path);
      return known.found;
    }
    const consulted = new Set<string>();
    const found = find(folder, path => {
      consulted.add(path);
      this.consult(path);
    });
    this.searches.set(key, { found, consulted });
    return found;
  }

  private declarations({ listing, ...owner }: PluginOwner): Declarations {
    const { root, name } = owner.plugin;
    const shared = { ...owner, scope: 'plugin', name } as const;
    const path = listing?.hooksIn;
    const entryWith = (unread?: string) =>
      path ? this.read({ ...shared, path, format: 'plugin-hooks', isEntry: true, unread }) : undefined;
    const entry = entryWith();
    const replacedEvents = entry?.blocks.map(block => block.entry.key);
    const refused = listing?.isManifest && this.content(manifestOf(root)) ? TWO_MANIFESTS : whyUnloaded(entry);
    const source = { ...shared, replacedEvents, unread: refused };
    const manifest = this.read({ ...source, path: manifestOf(root), format: 'plugin-manifest' });
    const unread = refused ?? whyUnloaded(manifest);
    const files = [unread && !whyUnloaded(entry) ? entryWith(unread) : entry, manifest].filter(
      file => file !== undefined,
    );
    return { files, source: { ...source, unread } };
  }

  /** A plugin that lacks another has no `declared`, since what it lacks changes how its manifest reads. */
  private withMissingDependencies(owners: PluginOwner[]): { owner: PluginOwner; declared?: Declarations }[] {
    const plugins = owners.map(owner => ({ owner, declared: this.declarations(owner) }));
    const valid = plugins.filter(({ declared }) => !declared.source.unread);
    const unmet = unmetDependencies(
      new Map(valid.map(({ owner, declared }) => [owner.plugin, manifestAmong(declared.files)?.root])),
    );
    return plugins.map(({ owner, declared }) => {
      const missing = unmet.get(owner.plugin);
      return missing ? { owner: { ...owner, plugin: { ...owner.plugin, missing } } } : { owner, declared };
    });
  }

  private pluginFiles(owner: PluginOwner, { files: declaring, source } = this.declarations(owner)): HookFile[] {
    const { root } = owner.plugin;
    const manifest = manifestAmong(declaring);
    const named = manifestPaths(manifest?.root, 'plugin-manifest').map(node => absolutePath(root, String(node.value)));
    const paths = new Set([join(root, 'hooks', 'hooks.json'), ...named]);
    const files = [...paths].map(path => {
      const file = this.read({ ...source, path, format: 'plugin-hooks' });
      const mods = file ? modsIn(file, module => this.content(module)) : [];
      return file && mods.length > 0 ? { ...file, mods } : file;
    });
    return [...declaring, ...files].filter(file => file !== undefined);
  }
}

/** A project's configuration, as it is saved. */
export const readConfiguration = (project: string, machine: Machine, reach?: Reach): Configuration =>
  configure(project, new ProjectReader(machine).files(project, reach));

const manifestAmong = (files: HookFile[]) => files.find(({ source }) => source.format === 'plugin-manifest');

const TWO_MANIFESTS =
  'The plugin does not load. It has a plugin.json, while its entry in the marketplace has components and "strict": false.';

const whyUnloaded = (manifest: HookFile | undefined): string | undefined =>
  manifest && voidedBy(manifest) && `The plugin does not load. ${manifest.ignored}`;

function readContained(source: Source, content: FileContent): HookFile {
  try {
    return readHookFile(source, content);
  } catch (error) {
    logError(error);
    return readHookFile(source, { text: '', error: 'Hookwright could not analyse it, because of a fault of its own.' });
  }
}

function uninstalledPlugin(root: string, plugins: string): PluginOwner {
  const name = pluginNameAt(root);
  const plugin = { name, root, data: pluginDataDir(plugins, `${name}@inline`), options: {} };
  return { plugin, condition: `once the plugin ${quote(name)} is enabled` };
}

function componentSource(path: string, { plugin, readOnly, unread: unloaded }: Owner): Source {
  const isSkillFolder = basename(path) === 'SKILL.md';
  const name = isSkillFolder ? basename(dirname(path)) : basename(path, '.md');
  const kind = withSlashes(path)
    .split('/')
    .findLast(folder => folder === 'agents' || folder === 'commands');
  const source = { path, format: 'frontmatter', name, plugin, readOnly } as const;
  if (isSkillFolder || kind !== 'agents') {
    return { ...source, scope: 'skill', condition: `once the skill ${quote(name)} has been invoked`, unread: unloaded };
  }
  const unread = plugin && "Claude Code does not run the hooks of a plugin's agents. Put them in hooks/hooks.json.";
  return { ...source, scope: 'agent', condition: `while the agent ${quote(name)} runs`, unread };
}
