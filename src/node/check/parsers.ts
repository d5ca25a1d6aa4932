import type { LRParser } from '@lezer/lr';
import type { CodeFacts } from '../../core/checking/code/loader';

interface Grammar {
  parser: LRParser;
}

/* eslint-disable @typescript-eslint/no-require-imports -- an import would unpack both grammars at every start. */
const LOADERS = {
  python: () => (require('@lezer/python') as Grammar).parser,
  javascript: () => (require('@lezer/javascript') as Grammar).parser.configure({ dialect: 'ts' }),
};

export const parser: CodeFacts['parser'] = language => LOADERS[language]();
