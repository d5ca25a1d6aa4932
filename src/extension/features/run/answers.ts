import type { Report } from '../../../core/running/dry-run/report';
import { caveatsOn } from '../../../core/running/dry-run/verdict';
import { consultModel, type RunHost } from '../../../node/run/gate';
import type { RunState } from '../../../protocol/run-view';
import { unsavedCaveats } from '../../project/unsaved';
import { claudeProgram } from '../../running/confirm';
import type { Snapshot } from '../../running/snapshot';

type Question = Omit<Parameters<typeof consultModel>[0], 'program'>;

/** The answers of prompt, agent and MCP hooks, by hook id: supplied by the person, or asked of the model. */
export class HookAnswers {
  readonly texts: Record<string, string> = {};
  readonly consulted: RunState['consulted'] = {};
  /** The input that each of the model's answers is about. */
  private readonly askedAbout = new Map<string, string>();

  /** A blank text withdraws the answer. */
  supply(id: string, text: string): void {
    this.askedAbout.delete(id);
    Reflect.deleteProperty(this.consulted, id);
    if (text.trim()) this.texts[id] = text;
    else Reflect.deleteProperty(this.texts, id);
  }

  /** Whether an answer came. One that the person supplies meanwhile stands. */
  async askModel(id: string, input: string, question: Question, host: RunHost): Promise<boolean> {
    this.consulted[id] = 'asking';
    const reply = await consultModel({ program: claudeProgram(), ...question }, host).catch(
      (error: unknown) => error as Error,
    );
    if (!(id in this.consulted)) return false;
    if (typeof reply !== 'string') {
      this.consulted[id] = { error: reply.message };
      return false;
    }
    this.texts[id] = reply;
    this.consulted[id] = 'answered';
    this.askedAbout.set(id, input);
    return true;
  }

  /** What the model said of one input says nothing of another. */
  forgetModelAnswersUnless(input: string): void {
    for (const [id, asked] of this.askedAbout) if (asked !== input) this.supply(id, '');
  }

  restOnModel({ handlers }: Report): boolean {
    return handlers.some(({ id }) => this.askedAbout.has(id));
  }
}

/** Adds what only the editor knows about a run. */
export function withEditorCaveats(report: Report, modelAnswered: boolean, snapshot: Snapshot): Report {
  const caveats = caveatsOn(report, modelAnswered);
  return { ...report, verdict: { ...report.verdict, caveats: [...caveats, ...unsavedCaveats(report, snapshot)] } };
}
