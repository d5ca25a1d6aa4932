import { flag, object, oneOf, text, texts, type Fields, type JsonObject } from '../../spec/shape';

/** A file's whole text, texts that it must hold, or null for no file. */
export type ExpectedFile = string | string[] | null;

export interface Expectation {
  blocked?: boolean;
  claudeSees?: string[];
  userSees?: string[];
  permission?: string;
  updatedInput?: JsonObject | null;
  files?: Record<string, ExpectedFile>;
  halted?: boolean;
  hookError?: boolean;
  fires?: boolean;
}

export const EXPECTATION: Fields = {
  blocked: flag('Whether the action that the event guards is prevented.'),
  claudeSees: texts('Texts that must all reach Claude. An empty list means that nothing does.'),
  userSees: texts('Texts that must all be shown to the user. An empty list means that nothing is.'),
  permission: oneOf(['allow', 'deny', 'ask', 'defer', 'none'], 'The permission that the hooks give.'),
  updatedInput: {
    type: ['object', 'null'],
    description: "Fields that the tool's input must have once the hooks have rewritten it. null means that none does.",
  },
  files: {
    ...object('Files in <scratch> afterwards, by path: the whole text, a list of texts in it, or null for no file.'),
    additionalProperties: { type: ['string', 'array', 'null'], items: text() },
  },
  halted: flag("Whether Claude's turn ends."),
  hookError: flag('Whether a hook crashes or times out. By default, none may.'),
  fires: flag('Whether any hook runs. By default, one must.'),
};
