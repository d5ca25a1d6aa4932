import { existsSync } from 'node:fs';
import { inDefaultMode } from '../../../core/running/dry-run/call-rules';
import { defaultSample, MADE_TO_MATCH, samplesForHook } from '../../../core/running/dry-run/default-sample';
import { BadInput, parseInput } from '../../../core/running/dry-run/payload';
import { withField } from '../../../core/running/dry-run/quick-fields';
import { payloadFor, type Places, type Sample } from '../../../core/running/dry-run/samples';
import { unmasked } from '../../../core/secrets';
import type { EventSpec } from '../../../core/spec/event-spec';
import { valueAt, type JsonObject } from '../../../core/spec/shape';
import { tryRegex } from '../../../node/regex';
import type { HookSelection } from '../../running/hook-selection';
import type { Input } from './remembered-inputs';

/** The input of a run, as the person changes it: by a sample, in a field or as JSON. */
export class SessionInput {
  current: Input;
  readonly samples: Sample[];
  /** Why the text in the JSON editor is no input. */
  badJson?: string;
  /** The person has changed it. */
  chosen = false;
  /** Rises when it changes by any means but typing in a field. */
  revision = 0;

  /** Without `initial`, it starts as a sample that the selection's `aim` fires on. */
  constructor(
    private readonly event: EventSpec,
    private readonly places: Places,
    private readonly selection: Pick<HookSelection, 'aim' | 'configuration'>,
    private readonly initial: Input | undefined,
    private readonly onChange: () => void,
  ) {
    const { aim } = selection;
    const first = defaultSample(event, aim, places, tryRegex);
    this.samples = [...(first.label === MADE_TO_MATCH ? [first] : []), ...samplesForHook(event, aim, places)];
    this.current = initial ?? this.inputFrom(first);
  }

  /** One of the person's own files, where only that could match the hook's `if`. */
  get realFile(): string | undefined {
    const file = valueAt(this.current.payload, 'tool_input.file_path');
    return this.current.sample === MADE_TO_MATCH && typeof file === 'string' && existsSync(file) ? file : undefined;
  }

  pickSample(label: string): void {
    const sample = this.samples.find(candidate => candidate.label === label);
    if (sample) this.set(this.inputFrom(sample));
  }

  setField(path: string, value: unknown, typed: boolean): void {
    this.set({ payload: withField(this.event, this.current.payload, path, value, this.places) }, typed);
  }

  setJson(text: string): void {
    try {
      this.set({ payload: parseInput(text) });
    } catch (error) {
      if (!(error instanceof BadInput)) throw error;
      this.badJson = error.message;
      this.onChange();
    }
  }

  /** Goes back to the last input that was valid. */
  dropBadJson(): void {
    this.badJson = undefined;
    this.onChange();
  }

  private inputFrom({ label, input }: Sample): Input {
    const payload = inDefaultMode(payloadFor(this.event, input, this.places), this.selection.configuration);
    return { payload: JSON.parse(JSON.stringify(payload)) as JsonObject, sample: label };
  }

  private set(input: Input, typed = false): void {
    // A mask that the person left in a field or in the JSON still stands for its secret.
    this.current = { ...input, payload: unmasked(input.payload, this.current.payload, this.initial?.payload) };
    this.chosen = true;
    this.badJson = undefined;
    if (!typed) this.revision++;
    this.onChange();
  }
}
