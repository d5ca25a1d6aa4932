import { mentions } from './defaults';
import { editOf, words, type ProjectFacts, type Recipe } from './recipe';

const WEB = '.ts .tsx .js .jsx .mjs .json .css';

function formatterOf(project: ProjectFacts): [command: string, extensions: string] {
  if (project.has('biome.json') || project.has('biome.jsonc')) return ['biome format --write', WEB];
  if (!mentions(project, 'prettier')) {
    if (project.has('Cargo.toml')) return ['rustfmt', '.rs'];
    if (project.has('go.mod')) return ['gofmt -w', '.go'];
    if (project.has('pyproject.toml'))
      return [project.read('pyproject.toml').includes('black') ? 'black -q' : 'ruff format', '.py'];
  }
  return ['prettier --write', `${WEB} .vue .md .yml .yaml`];
}

/** An empty file is valid in most languages. */
const SAMPLES: Record<string, string> = { '.go': 'package main\n', '.json': '{}\n' };

export const format: Recipe = {
  id: 'format',
  title: 'Format the edited file',
  detail: "Runs the project's formatter after each edit. It never blocks.",
  repeatable: true,
  questions(project) {
    const [command, extensions] = formatterOf(project);
    return [
      { id: 'command', prompt: "The formatter. The file's path is added at the end.", value: command },
      { id: 'extensions', prompt: 'The endings of the files to format', value: extensions },
    ];
  },
  blueprint({ command = '', extensions }) {
    const endings = words(extensions).map(ending => ending.replace(/^\*?\.?/, '.'));
    const [ending = ''] = endings;
    return {
      name: 'format',
      event: 'PostToolUse',
      matcher: 'Edit|Write',
      handler: { timeout: 30 },
      script: { template: 'format', constants: { FORMATTER: command, EXTENSIONS: endings } },
      runs: [command],
      // Hooks run in parallel, so two formatters must not share a file.
      knownBy: {
        constant: 'EXTENSIONS',
        values: endings,
        forAnother: 'For another formatter, name only endings that this one does not take.',
      },
      cases: [
        {
          name: 'formats a file with a space in its path',
          input: editOf(`<scratch>/my file${ending}`),
          files: { [`my file${ending}`]: SAMPLES[ending] ?? '\n' },
          expect: { claudeSees: [] },
        },
        { name: 'leaves other files alone', input: editOf('<scratch>/notes.unformatted'), expect: { claudeSees: [] } },
      ],
    };
  },
};
