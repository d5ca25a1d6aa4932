import { basename } from 'pathe';
import { readJavaScript, readPython } from '../code/read-program';
import { readShell } from '../code/read-shell';
import type { Reading } from '../code/reading';
import { pathTo, type TextEdit } from '../config/edit/change';
import type { HookFile, HookSite } from '../config/hook-file';
import type { Span } from '../config/tree';
import { invocationsOf, nodeAt, shellLineOf, spanAt, type At, type KnownFolders } from '../shell/invocations';
import { scriptsOf, type ScriptUse } from '../shell/scripts';
import type { EventSpec } from '../spec/event-spec';
import { eventNamed } from '../spec/events';
import type { CommandHandler } from '../spec/handlers';
import type { Fix, FixLabel, Hit, RuleContext } from './rule';

type Language = 'sh' | 'bash' | 'python' | 'javascript';

/** A piece of code that a hook runs: its own command line, the text after `bash -c`, or a script. */
export interface HookCode {
  site: HookSite;
  handler: CommandHandler;
  event: EventSpec;
  language: Language;
  text: string;
  reading: Reading;
  script?: ScriptUse;
  /** It serves this event alone, so all that it does is meant for this event. */
  dedicated: boolean;
  /** A finding at offsets in `text`, wherever that text is kept. */
  hit(span: Span, message: string, fix?: FixLabel & { edit: TextEdit }): Hit;
}

const READERS = { sh: readShell, bash: readShell, python: readPython, javascript: readJavaScript };
const LONGEST = 256 * 1024;

function languageOf(program: string): Language | undefined {
  if (/^(da)?sh$/.test(program)) return 'sh';
  if (/^(bash|zsh)$/.test(program)) return 'bash';
  if (/^(python[\d.]*|uv)$/.test(program)) return 'python';
  return /^(node|bun|deno|tsx|ts-node)$/.test(program) ? 'javascript' : undefined;
}

function scriptLanguage({ interpreter }: ScriptUse, text: string): Language | undefined {
  const shebang = /^#!\s*(?:\S*env\s+(?:-S\s+)?)?(\S+)/.exec(text)?.[1];
  // With no first line to say otherwise, the shell that runs the hook reads it.
  return text.includes('\0') ? undefined : languageOf(interpreter ?? basename(shebang ?? 'sh'));
}

/** A fix that replaces part of the hook's command or of one of its arguments. */
export function replacing(site: HookSite, at: At, text: string, { title, safe }: FixLabel): Fix {
  const node = nodeAt(site, at);
  const old = String(node.value);
  return {
    title,
    safe,
    changes: [{ op: 'set', path: pathTo(node), value: old.slice(0, at.start) + text + old.slice(at.end) }],
  };
}

function inlineHit(file: HookFile, site: HookSite, origin: Omit<At, 'end'>): HookCode['hit'] {
  const at = ({ start, end }: Span): At => ({ arg: origin.arg, start: origin.start + start, end: origin.start + end });
  return (span, message, fix) => ({
    span: spanAt(file, site, at(span)),
    message,
    fix: fix && replacing(site, at(fix.edit), fix.edit.text, fix),
  });
}

type Piece = Pick<HookCode, 'language' | 'text' | 'script' | 'hit'>;

function piecesOf(site: HookSite, handler: CommandHandler, { file, project, facts }: RuleContext): Piece[] {
  const places = { project, home: facts.home };
  const own: Piece[] = shellLineOf(site.hook)
    ? [{ language: 'sh', text: handler.command, hit: inlineHit(file, site, { start: 0 }) }]
    : [];
  const quoted = invocationsOf(site.hook, places).flatMap(({ program, args: [option, code] }): Piece | [] => {
    const language = languageOf(basename(program.value ?? ''));
    const quotes = handler.args ? 0 : 1;
    if (
      !language ||
      !code ||
      !/^-(l?c|e)$/.test(option?.text ?? '') ||
      (quotes && code.text.slice(1, -1) !== code.value)
    )
      return [];
    if ((option?.text === '-e') !== (language === 'javascript')) return [];
    const origin = { arg: code.at.arg, start: code.at.start + quotes };
    return { language, text: quotes ? code.text.slice(1, -1) : code.text, hit: inlineHit(file, site, origin) };
  });
  const scripts = scriptsOf(site.hook, places).flatMap((script): Piece | [] => {
    const text = /\/(node_modules|dist)\//.test(script.path) ? undefined : facts.read(script.path);
    const language = text !== undefined && text.length < LONGEST && scriptLanguage(script, text);
    if (!language) return [];
    const hit: HookCode['hit'] = (span, message, fix) => ({
      span,
      message,
      fix: fix && { title: fix.title, safe: fix.safe, edits: [fix.edit] },
      script: { path: script.path, text, site },
    });
    return { language, text, script, hit };
  });
  return [...own, ...quoted, ...scripts];
}

/** The scripts that hooks run on more than one event. */
export function versatileScripts(files: readonly HookFile[], places: KnownFolders): Set<string> {
  const [firstEvents, versatile] = [new Map<string, string>(), new Set<string>()];
  for (const { sites } of files) {
    for (const { hook } of sites) {
      for (const { path } of scriptsOf(hook, places)) {
        if ((firstEvents.get(path) ?? hook.event) === hook.event) firstEvents.set(path, hook.event);
        else versatile.add(path);
      }
    }
  }
  return versatile;
}

const cache = new WeakMap<RuleContext, HookCode[]>();

/** All code that the hooks of the file run, as far as it can be read. */
export function codeOf(context: RuleContext): HookCode[] {
  const known = cache.get(context);
  if (known) return known;
  const code = context.file.sites.flatMap(site => {
    const { handler } = site.hook;
    const event = eventNamed(site.hook.event);
    if (handler?.type !== 'command' || !event) return [];
    return piecesOf(site, handler, context).map((piece): HookCode => {
      const reading = READERS[piece.language](piece.text);
      const isVersatile = context.versatileScripts.has(piece.script?.path ?? '');
      return {
        ...piece,
        site,
        handler,
        event,
        reading,
        dedicated: !isVersatile && !reading.live.includes('hook_event_name'),
      };
    });
  });
  cache.set(context, code);
  return code;
}

export const isShell = ({ language }: HookCode): boolean => language === 'sh' || language === 'bash';
