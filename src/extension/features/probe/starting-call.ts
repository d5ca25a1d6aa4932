import { parseInput } from '../../../core/running/dry-run/payload';
import { masked, unmasked } from '../../../core/secrets';
import { isObject, type JsonObject } from '../../../core/spec/shape';
import { patternTargetOf } from '../../../core/spec/tools';

/** The call that a probe starts from, as one text that the person can edit: its command, its path, or else its JSON. */
export class StartingCall {
  text: string;
  private readonly givenText: string;
  private readonly template: JsonObject;

  /** Without `given`, the text is empty, and what is typed goes into `sample`. */
  constructor(
    private readonly given: JsonObject | undefined,
    sample: JsonObject,
  ) {
    this.template = given ?? sample;
    const shown = masked(this.toolInput);
    const value = this.field ? shown[this.field] : JSON.stringify(shown);
    this.text = this.givenText = given && typeof value === 'string' ? value : '';
  }

  get tool(): string {
    return String(this.template.tool_name);
  }

  /** Undefined stands for the catalogue. Throws `BadInput` on JSON that cannot be read. */
  get input(): JsonObject | undefined {
    const { text, field } = this;
    if (text === this.givenText) return this.given;
    if (!text.trim()) return undefined;
    const edited = field ? { ...this.toolInput, description: undefined, [field]: text } : parseInput(text);
    const tool_input = unmasked(edited, this.toolInput);
    return JSON.parse(JSON.stringify({ ...this.template, tool_input })) as JsonObject;
  }

  private get field(): string | undefined {
    return patternTargetOf(this.tool)?.field;
  }

  private get toolInput(): JsonObject {
    return isObject(this.template.tool_input) ? this.template.tool_input : {};
  }
}
