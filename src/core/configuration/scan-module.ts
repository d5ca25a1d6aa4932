// Finds the events of a mod in its text. A parser would have to load at every check of a machine that has a mod.
import { MOD_NAMESPACES } from '../spec/mods';

export interface Registration {
  event: string;
  /** The tools that its matcher names, where that is a plain list. */
  tools?: string[];
}

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');

/** On one line, so that a stray quote in JSX or in a regular expression cannot hide the code below it. */
const STRING = /(?<![\w\\])(['"`])(?:(?!\1)[^\\\n]|\\.){0,2000}\1/;
const LINE_COMMENT = /(?<![:\\])\/\/.*/;
/** One that starts within a line and does not end there may be a glob in a text. */
const BLOCK_COMMENT = /^[ \t]*\/\*(?:(?!\/\*|\*\/)[^]){0,20000}\*\/|(?<![\w\\])\/\*.{0,200}?\*\//;
const REGEX_LITERAL = /(?<=[=(,:] ?)\/(?:[^\\\n/]|\\.){1,500}\//;
const TOKEN = anyOf(STRING, LINE_COMMENT, BLOCK_COMMENT, REGEX_LITERAL);
const RELATIVE_IMPORT = /\b(?:from|import)\s*['"](\.{1,2}\/[^'"\n]*)['"]/g;

/** A plain name, or the end of type arguments or of an assertion, and the opening of a call. */
const CALLEE = /(?:(?<![\w$.])(?<callee>[\w$]+)|[>!)])\s?\([\s(]{0,200}/;
const EVENT = /['"`](?<event>!?(?:\*|(?<namespace>[\w-]+)\.[\w.*]+))['"`](?: as \w+)?[\s)]*,\s*(?=[a-zA-Z_$({])/;
/** The start of a matcher. */
const TOOL_FIELD = /\{\s*tool:\s*(?<tools>'[\w-]+'|"[\w-]+"|\[\s*(?:['"][\w-]+['"][\s,]*)+\])\s*/;
/** Its end, or plain fields up to its end. A spread could replace the tools. */
const PLAIN_REST = /(?:,(?:(?!\.{3})[^{}]){0,200})?\}/;
const TOOLS = new RegExp(`(?:${TOOL_FIELD.source}${PLAIN_REST.source})?`);
const REGISTRATION = new RegExp(CALLEE.source + EVENT.source + TOOLS.source, 'g');
const CALL_OF_ON = /(?<![\w$.])on\([^(),]{1,200},/;

/**
 * Claude Code loads a module only if each event is a literal, as in `on('tool.call', …)`. But `on` may have another
 * name, and may be handed to a function in another file. A call of `on` that cannot be read counts as `*`.
 */
export function scanModule(text: string): { registrations: Registration[]; imports: string[] } {
  const uncommented = text.replace(TOKEN, (token, quote) => (quote ? token : ' '));
  const code = uncommented.replace(anyOf(STRING), literal => (literal.includes('(') ? "''" : literal));
  const registrations = [...code.matchAll(REGISTRATION)].flatMap(({ groups = {} }): Registration | [] => {
    const { callee, event = '', namespace, tools } = groups;
    const isEvent = callee === 'on' || namespace === undefined || MOD_NAMESPACES.includes(namespace);
    return isEvent ? { event, tools: tools?.match(/[\w-]+/g) ?? undefined } : [];
  });
  if (CALL_OF_ON.test(code.replace(REGISTRATION, ';'))) registrations.push({ event: '*' });
  return { registrations, imports: [...uncommented.matchAll(RELATIVE_IMPORT)].map(([, path = '']) => path) };
}
