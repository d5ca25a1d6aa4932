import type { Guardrail } from '../../guardrails/rules';
import type { Case, CaseList } from '../../running/cases/case-file';
import type { StepsCase } from '../../running/cases/case-shape';
import type { JsonObject } from '../../spec/shape';

/** What the defaults are read from. Paths are relative to the project. */
export interface ProjectFacts {
  has(path: string): boolean;
  /** Empty for a file that is missing. */
  read(path: string): string;
}

export interface Question {
  id: string;
  prompt: string;
  value: string;
  /** When there are choices, the answer is one of their labels. */
  choices?: { label: string; detail: string }[];
  /** The answer may be empty. */
  optional?: boolean;
  /** Several answers add up, each on a line. */
  isList?: boolean;
}

export type Answers = Readonly<Record<string, string>>;

export const defaultAnswers = (questions: readonly Question[]): Answers =>
  Object.fromEntries(questions.map(({ id, value }) => [id, value]));

/** Something that would keep a hook from working as meant, with its cause or its remedy. */
export interface Warning {
  problem: string;
  detail: string;
}

/** What a recipe installs. */
export interface Blueprint {
  /** The name of its files, without an ending. */
  name: string;
  event: string;
  matcher?: string;
  /** More events that get the same handler. */
  alsoOn?: { event: string; matcher?: string }[];
  /** With a script or a text, the command is added to these fields. */
  handler: JsonObject;
  /** A file in recipes/, with new values for some of its constants. */
  script?: { template: string; constants?: JsonObject };
  /** In place of a script: what it adds to the rule file. */
  guardrails?: Guardrail[];
  /** The commands that the script hands to a shell. */
  runs?: string[];
  /** Tells it from others of the same name: one whose constant holds any of the values does the same job. */
  knownBy?: { constant: string; values: string[]; forAnother?: string };
  warnings?: Warning[];
  /** A text for the hook to print. */
  text?: string;
  cases: (Omit<Case, 'event'> | Omit<CaseList, 'event'> | StepsCase)[];
  /** It goes into the local settings. */
  personal?: boolean;
}

export interface Recipe {
  id: string;
  title: string;
  detail: string;
  /** To be read before it is installed. */
  caution?: string;
  /** With other answers it is another hook, so a project may have several. */
  repeatable?: boolean;
  questions(project: ProjectFacts): Question[];
  blueprint(answers: Answers): Blueprint;
}

export const words = (text = ''): string[] => text.split(/[\s,]+/).filter(Boolean);

export const editOf = (file_path: string): JsonObject => ({
  tool_name: 'Edit',
  tool_input: { file_path, old_string: 'a', new_string: 'b' },
});

/** A command that prints a text and exits with a code, on any platform. */
export const standIn = (text: string, code: number): string =>
  `node -e "console.log('${text}'); process.exit(${code})"`;
