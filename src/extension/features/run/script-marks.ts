import * as vscode from 'vscode';
import type { Configuration } from '../../../core/configuration/configuration';
import type { Report } from '../../../core/running/dry-run/report';
import type { Place } from '../../../core/running/trace/trace';
import { pathOfUri, realPathOf, statsOf } from '../../../node/files/paths';
import { readContent } from '../../../node/files/read-content';
import { unsavedText } from '../../project/unsaved';
import { hoverMarkdown, inlineText, leadingPlace, marksOf, type FileMarks, type LineMark } from './line-marks';

/** What tells which text of a file a run's lines are counted in. */
export interface RunStart {
  time: number;
  /** By path, the files of hooks that were read from the editor. Scripts always run from the disk. */
  unsaved: Map<string, string | undefined>;
}

export const runStart = ({ hooks }: Configuration): RunStart => ({
  time: Date.now(),
  unsaved: new Map(hooks.map(({ source: { path } }) => [path, unsavedText(path)])),
});

interface MarkedFile {
  marks: FileMarks;
  /** The text that ran. */
  text: string;
  changedAt: number;
}

const color = (id: string) => new vscode.ThemeColor(id);
const normalized = (text: string) => text.replaceAll('\r\n', '\n');
const changeTimeOf = (file: string) => Math.floor(statsOf(file)?.ctimeMs ?? 0);
const fileOf = ({ document: { uri } }: vscode.TextEditor) => (uri.scheme === 'file' ? realPathOf(pathOfUri(uri)) : '');

interface Style {
  options: vscode.DecorationRenderOptions;
  fits(mark: LineMark): boolean;
  hasText?: boolean;
}

const STYLES: Style[] = [
  {
    fits: ({ ran }) => ran,
    options: {
      isWholeLine: true,
      borderStyle: 'solid',
      borderWidth: '0 0 0 2px',
      borderColor: color('debugIcon.continueForeground'),
    },
  },
  { fits: ({ ran }) => !ran, options: { opacity: '0.5', fontStyle: 'italic' } },
  {
    fits: ({ endings }) => endings.length > 0,
    options: {
      isWholeLine: true,
      backgroundColor: color('editor.stackFrameHighlightBackground'),
      overviewRulerColor: color('debugIcon.breakpointCurrentStackframeForeground'),
    },
  },
  {
    fits: ({ errors }) => errors.length > 0,
    hasText: true,
    options: {
      after: { margin: '0 0 0 2ch', color: color('editorError.foreground') },
      overviewRulerColor: color('editorOverviewRuler.errorForeground'),
    },
  },
  {
    fits: ({ errors, endings, values }) => errors.length === 0 && endings.length + values.length > 0,
    hasText: true,
    options: {
      after: {
        margin: '0 0 0 2ch',
        color: color('editor.inlineValuesForeground'),
        backgroundColor: color('editor.inlineValuesBackground'),
      },
    },
  },
];

function textBeside(mark: LineMark): Omit<vscode.DecorationOptions, 'range'> {
  const hover = hoverMarkdown(mark);
  return {
    renderOptions: { after: { contentText: inlineText(mark) } },
    hoverMessage: hover ? new vscode.MarkdownString(hover) : undefined,
  };
}

/** The marks of one traced run, in each editor for as long as it shows the very text that ran. */
export class ScriptMarks implements vscode.Disposable {
  /** By real path. */
  private readonly files = new Map<string, MarkedFile>();
  private readonly lead?: Place;
  private readonly styles = STYLES.map(style => ({
    ...style,
    type: vscode.window.createTextEditorDecorationType(style.options),
  }));
  /** The editors that have the marks now. */
  private readonly marked = new WeakSet<vscode.TextEditor>();
  private readonly listeners = [
    vscode.window.onDidChangeVisibleTextEditors(() => this.refresh()),
    vscode.workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === 'file' && this.refresh()),
  ];

  /** `report` is masked. */
  constructor({ handlers }: Report, start: RunStart) {
    for (const [file, marks] of marksOf(handlers)) {
      const text = start.unsaved.get(file) ?? readContent(file)?.text;
      const changedAt = changeTimeOf(file);
      const changedMeanwhile = changedAt > start.time && changedAt <= Date.now();
      if (text !== undefined && !changedMeanwhile)
        this.files.set(realPathOf(file), { marks, text: normalized(text), changedAt });
    }
    this.lead = leadingPlace(handlers);
    this.refresh();
  }

  /** The place to bring into sight, if its file has marks. */
  get placeToShow(): Place | undefined {
    return this.lead && this.files.has(realPathOf(this.lead.file)) ? this.lead : undefined;
  }

  refresh(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const marks = this.marksFor(editor);
      if (!!marks === this.marked.has(editor)) continue;
      if (marks) this.marked.add(editor);
      else this.marked.delete(editor);
      this.paint(editor, marks);
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.listeners, ...this.styles.map(({ type }) => type)).dispose();
  }

  private marksFor(editor: vscode.TextEditor): FileMarks | undefined {
    const path = fileOf(editor);
    const file = this.files.get(path);
    const isAsItRan = file?.changedAt === changeTimeOf(path) && file.text === normalized(editor.document.getText());
    return isAsItRan ? file.marks : undefined;
  }

  private paint(editor: vscode.TextEditor, marks: FileMarks = new Map()): void {
    const { document } = editor;
    const inFile = [...marks].filter(([line]) => line >= 1 && line <= document.lineCount);
    for (const style of this.styles) {
      const decorations = inFile
        .filter(([, mark]) => style.fits(mark))
        .map(([line, mark]) => ({ range: document.lineAt(line - 1).range, ...(style.hasText && textBeside(mark)) }));
      editor.setDecorations(style.type, decorations);
    }
  }
}

export const editorOf = (file: string): vscode.TextEditor | undefined =>
  vscode.window.visibleTextEditors.find(editor => editor.viewColumn && fileOf(editor) === realPathOf(file));
