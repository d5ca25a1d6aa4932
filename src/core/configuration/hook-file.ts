import { basename } from 'pathe';
import { TOLERATED_MARKS, type ByteOrderMark } from '../spec/encodings';
import { firedAs } from '../spec/events';
import type { Handler } from '../spec/handlers';
import { isObject, type JsonObject } from '../spec/shape';
import { quote } from '../wording';
import type { Hook, Source } from './hook';
import { identifier } from './identity';
import { locator, type Locate } from './lines';
import type { Mod } from './mod';
import { parseFrontmatter } from './parse-frontmatter';
import { parseJson } from './parse-json';
import { TOO_LARGE, unreadable, type LoadProblem, type Parsed } from './problem';
import { readEvents, type EventBlock, type Events, type Group } from './read-events';
import { readTopLevel } from './read-top-level';
import { child, MAX_FILE_SIZE, MAX_PARTS, type Node } from './tree';

export interface FileContent {
  /** Without a byte order mark, as an editor holds it. */
  text: string;
  /** The encoding that the file's byte order mark names, if it has one. */
  byteOrderMark?: ByteOrderMark;
  /** Why the file could not be read. */
  error?: string;
}

/** A hook with the nodes that it was read from. */
export interface HookSite {
  hook: Hook;
  node: Node;
  group: Group;
  block: EventBlock;
}

export interface HookFile {
  source: Source;
  text: string;
  locate: Locate;
  root?: Node;
  blocks: EventBlock[];
  sites: HookSite[];
  problems: LoadProblem[];
  /** Those that a plugin's hooks file names, read from their modules. */
  mods?: Mod[];
  /** The variables that the `env` settings are laid over: those of `~/.claude.json`, and the switch for safe mode. */
  startingEnv?: Record<string, string>;
  /** Why nothing in the file takes effect, or why Hookwright cannot tell: a sentence that names the line. */
  ignored?: string;
}

/** The event on which the hooks under a key run. */
export const eventFor = ({ scope, isMainAgent }: Source, key: string): string =>
  firedAs(key, scope === 'agent' && !isMainAgent);

/** Reads a file as Claude Code does, but keeps what Claude Code would drop, with the reason. */
export function readHookFile(source: Source, content: FileContent): HookFile {
  const { root: top, problems: ofSyntax } = parse(source, content);
  const root = source.isEntry ? entryIn(top, source) : top;
  const text = ofSyntax[0]?.drops === 'unknown' ? '' : content.text;
  const locate = locator(text);
  const read = source.isEntry ? readEntry : readTopLevel;
  const { blocks, problems: inside } = root ? read(root, source) : { blocks: [], problems: [] };
  // The shape of text that does not parse is a guess, and so are its faults.
  const problems = ofSyntax.some(({ kind }) => kind === 'syntax') ? ofSyntax : [...ofSyntax, ...inside];

  const explain = ({ drops, span, message }: LoadProblem) => {
    const name = basename(source.path);
    if (drops === 'unknown') return `${name} was left out. ${message}`;
    const inFile = source.format === 'frontmatter' ? `every hook in ${name}` : `all of ${name}`;
    // Every plugin's files have the same names.
    const ofPlugin = source.scope === 'plugin' && source.name ? ` of ${quote(source.name)}` : '';
    const whole = source.isEntry ? `the entry${ofPlugin} in ${name}` : ofPlugin ? `the ${name}${ofPlugin}` : inFile;
    return `Claude Code ${drops === 'file' ? `ignores ${whole}` : 'drops this hook'} because of line ${locate(span.start).line}: ${message}`;
  };
  const fatal = problems.find(problem => problem.drops !== 'entry');
  const ignored = source.unread ?? (fatal && explain(fatal));

  const identify = identifier();
  const sites = blocks.flatMap(block =>
    block.groups.flatMap(group =>
      group.handlers
        .filter(({ node }) => node.entries)
        .map(({ node, valid, problem }): HookSite => {
          const event = eventFor(source, block.entry.key);
          const [matcher, written] = [group.matcher, node.value as JsonObject];
          const hook: Hook = {
            id: identify({ event, matcher, written, source }),
            event,
            matcher,
            written,
            source,
            handler: valid ? (node.value as Handler) : undefined,
            line: locate(node.start).line,
            dropped: ignored ?? (source.replacedEvents?.includes(event) ? REPLACED : problem && explain(problem)),
          };
          return { hook, node, group, block };
        }),
    ),
  );
  return { source, text, locate, root, blocks, sites, problems, ignored };
}

const REPLACED = "The plugin's entry in its marketplace has hooks for this event, which take the place of these.";

const entryIn = (marketplace: Node | undefined, { name }: Source) =>
  child(marketplace, 'plugins')?.items?.find(entry => child(entry, 'name')?.value === name);

/** Any fault in an entry's hooks voids it. A path is no fault, but is never read. */
function readEntry(entry: Node): Events {
  const hooks = child(entry, 'hooks');
  const { blocks, problems } = hooks ? readEvents(hooks) : { blocks: [], problems: [] };
  return { blocks, problems: hooks?.entries ? problems.map(problem => ({ ...problem, drops: 'file' })) : problems };
}

function parse({ format, isEntry }: Source, { text, byteOrderMark, error }: FileContent): Parsed {
  if (error || text.length > MAX_FILE_SIZE) return { problems: [unreadable(error ?? TOO_LARGE)] };
  if (text.slice(0, 8).includes('\0')) return { problems: [unreadable('It is not UTF-8 text: save it as UTF-8.')] };
  const parsed = format === 'frontmatter' ? parseFrontmatter(text) : parseJson(text, MAX_PARTS);
  const hasNoHooks = format === 'frontmatter' && !parsed.root;
  const kind = isEntry ? 'marketplace' : format;
  if (byteOrderMark && kind !== 'switched-off' && !hasNoHooks && !TOLERATED_MARKS[kind].includes(byteOrderMark))
    parsed.problems.unshift(refusedMark(byteOrderMark));
  return parsed;
}

function refusedMark(mark: ByteOrderMark): LoadProblem {
  const message =
    mark === 'utf-8'
      ? "A plugin's hooks file must not start with a byte order mark."
      : `Its byte order mark says ${mark.toUpperCase()}, which Claude Code does not read in this kind of file.`;
  return { kind: 'byte-order-mark', span: { start: 0, end: 1 }, message, drops: 'file' };
}

/** The file's top-level values, if Claude Code uses it. */
export function valuesOf(file: HookFile): JsonObject {
  return !file.ignored && isObject(file.root?.value) ? file.root.value : {};
}

/** The first problem for which Claude Code ignores the whole file. */
export const voidedBy = (file: HookFile): LoadProblem | undefined =>
  file.problems.find(({ drops }) => drops === 'file');
