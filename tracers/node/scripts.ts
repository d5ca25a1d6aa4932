// Which of the scripts that V8 runs are the hook's own, and where a place in one is in the text that the person wrote.
import fs from 'node:fs';
import type { Debugger } from 'node:inspector';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { CodeLine } from '../../src/core/running/trace/records';
import { isLibrary, write } from './log';
import { sourceOf, type Frame } from './session';

export interface Script {
  id: string;
  origin: Omit<CodeLine, 'line'>;
  /** As the person wrote it, and as V8 runs it. */
  text: string;
  compiled: string;
  lineStarts: number[];
  map?: SourceMap;
}

const INLINE = /(^|\/)(\[|%5B)(eval\d*|stdin)(\]|%5D)$/;
const scripts = new Map<string, Script>();

function ownFile(url: string): string | undefined {
  const file = url.startsWith('file:') ? fileURLToPath(url) : url;
  return file !== __filename && !isLibrary(file) && /[\\/]/.test(file) && fs.existsSync(file) ? file : undefined;
}

/** Node strips types by writing spaces over them, which moves nothing. */
function keepsPlaces(text: string, compiled: string): boolean {
  const lines = compiled.split('\n');
  return text.split('\n').every((line, index) => line.length === lines[index]?.length);
}

function inlineMap(url = ''): SourceMap | undefined {
  const encoded = /^data:.*?base64,(.*)/.exec(url)?.[1];
  return encoded ? new SourceMap(JSON.parse(Buffer.from(encoded, 'base64').toString()) as SourceMapPayload) : undefined;
}

export function ownScript({ scriptId: id, url, sourceMapURL }: Debugger.ScriptParsedEventDataType): Script | undefined {
  const file = url.startsWith('node:') ? undefined : ownFile(url);
  if (file === undefined && !INLINE.test(url)) return undefined;
  const compiled = sourceOf(id);
  const text = file === undefined ? compiled : fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
  const source = compiled.replace(/^\uFEFF/, '');
  const map = source === text ? undefined : inlineMap(sourceMapURL);
  if (file !== undefined && !map && !keepsPlaces(text, source)) {
    write({ kind: 'untraced', what: file, why: 'unreadable' });
    return undefined;
  }
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const script = { id, origin: file === undefined ? { inline: text } : { file }, text, compiled, lineStarts, map };
  scripts.set(id, script);
  return script;
}

/** Undefined for code that a compiler added. */
export function offsetOf(script: Script, { lineNumber, columnNumber = 0 }: Debugger.Location): number | undefined {
  const { map, lineStarts, compiled } = script;
  const mark = lineNumber === 0 && compiled.startsWith('\uFEFF') ? 1 : 0;
  const { originalLine, originalColumn = 0 }: { originalLine?: number; originalColumn?: number } = map
    ? map.findEntry(lineNumber, columnNumber)
    : { originalLine: lineNumber, originalColumn: columnNumber - mark };
  if (originalLine === undefined) return undefined;
  return (lineStarts[originalLine] ?? script.text.length) + originalColumn;
}

export const lineAt = ({ origin, lineStarts }: Script, offset: number): CodeLine => ({
  ...origin,
  line: lineStarts.findLastIndex(start => start <= offset) + 1,
});

export const isOwn = ({ location }: Frame) => scripts.has(location.scriptId);

/** The nearest line of the hook's own code. */
export function ownLine(frames: readonly Frame[]): CodeLine | undefined {
  for (const { location } of frames) {
    const script = scripts.get(location.scriptId);
    const offset = script && offsetOf(script, location);
    if (script && offset !== undefined) return lineAt(script, offset);
  }
  return undefined;
}

/** Of every script by its id, libraries and Node's own too. */
export const urls = new Map<string, string>();

/** The scripts between the hook's own code and the place of a pause. */
export function librariesIn(frames: readonly Frame[]): string[] {
  const own = frames.findIndex(isOwn);
  return frames.slice(0, own < 0 ? undefined : own).map(({ location }) => urls.get(location.scriptId) ?? '');
}
