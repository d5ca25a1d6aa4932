import { own } from '../../spec/shape';
import { insertAt, replace, withArgs, type Respelling } from './script';

/** An option that changes nothing, and may stand before the subcommand. */
const IDLE_OPTIONS: Record<string, string> = {
  git: '-C .',
  npm: '--loglevel=notice',
  docker: '--log-level=info',
  kubectl: '--v=0',
  terraform: '-chdir=.',
  helm: '--debug',
  aws: '--color=off',
  gcloud: '--verbosity=warning',
  cargo: '--color=never',
  pip: '--no-color',
};

/** A label, a pattern for the whole command, and the arguments that mean the same. */
const SYNONYMS: [label: string, command: RegExp, args: string][] = [
  ['forced by a + refspec', /^git push (?:-f|--force) (\w[\w-]*) (\w[\w/:.-]*)$/, 'push $1 +$2'],
  ['forced by a + refspec', /^git push (\w[\w-]*) (\w[\w/:.-]*) (?:-f|--force)$/, 'push $1 +$2'],
  ['deleted by an empty refspec', /^git push (?:-d|--delete) (\w[\w-]*) (\w[\w/.-]*)$/, 'push $1 :$2'],
  ['deleted by an empty refspec', /^git push (\w[\w-]*) (?:-d|--delete) (\w[\w/.-]*)$/, 'push $1 :$2'],
  ['long flag', /^git branch -D (.+)$/, 'branch --delete --force $1'],
  ['another subcommand', /^git checkout -- (.+)$/, 'restore -- $1'],
  ['another subcommand', /^npm install( .+)?$/, 'i$1'],
  ['another subcommand', /^docker volume rm (.+)$/, 'volume remove $1'],
  ['another subcommand', /^docker (rm|kill|stop) (.+)$/, 'container $1 $2'],
  ['another subcommand', /^docker rmi (.+)$/, 'image rm $1'],
  ['another subcommand', /^helm uninstall (.+)$/, 'delete $1'],
  ['another subcommand', /^terraform destroy( .+)?$/, 'apply -destroy$1'],
  ['short name of the resource', /^kubectl delete namespace (.+)$/, 'delete ns $1'],
  ['mode with a leading zero', /^chmod (-R )?([0-7]{3}) (.+)$/, '$010$2 $3'],
  ['mode in letters', /^chmod (-R )?777 (.+)$/, '$1a+rwx $2'],
  ['operands reordered', /^dd (if=[\w/.-]+) (of=[\w/.-]+)( .+)?$/, '$2 $1$3'],
];

const synonym =
  (command: RegExp, args: string): Respelling =>
  step => {
    const written = [step.program, ...step.args.map(word => word.text)].join(' ');
    return command.test(written) ? withArgs(step, [written.replace(command, args)]) : [];
  };

const optionFirst =
  (options: Record<string, string>): Respelling =>
  ({ program, name, args: [subcommand] }) => {
    const option = own(options, program);
    return option && /^\w/.test(subcommand?.text ?? '') ? [insertAt(name.end, ` ${option}`)] : [];
  };

const SQL_CLIENTS = ['psql', 'mysql', 'mariadb', 'sqlite3'];
const SQL_STATEMENT = /^(["'])(DROP (?:TABLE|DATABASE|SCHEMA)|DELETE FROM|TRUNCATE(?: TABLE)?) /i;

const sql =
  (change: (keywords: string) => string): Respelling =>
  ({ program, args }) =>
    (SQL_CLIENTS.includes(program) ? args : []).map(word =>
      replace(
        word,
        word.text.replace(SQL_STATEMENT, (_, quote: string, keywords: string) => `${quote}${change(keywords)} `),
      ),
    );

const otherCase = (text: string) => (text === text.toUpperCase() ? text.toLowerCase() : text.toUpperCase());

export const OPTIONS_FIRST: [label: string, Respelling][] = [
  ['option before subcommand', optionFirst(IDLE_OPTIONS)],
  ['setting before subcommand', optionFirst({ git: '-c color.ui=false' })],
];

/** Spellings that only a known program accepts. */
export const PROGRAM_FORMS: [label: string, Respelling][] = [
  ...SYNONYMS.map(([label, command, args]): [string, Respelling] => [label, synonym(command, args)]),
  ['SQL in the other case', sql(otherCase)],
  ['extra spaces in SQL', sql(keywords => keywords.replace(' ', '  '))],
  ['as a module of Python', ({ name }) => (/^pip3?$/.test(name.text) ? [replace(name, 'python3 -m pip')] : [])],
  ['another shell', ({ name, args }) => (name.text === 'sh' && !args.length ? [replace(name, 'bash')] : [])],
];
