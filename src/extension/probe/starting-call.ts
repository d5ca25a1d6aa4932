import { parseInput } from '../../core/dry-run/payload';
import { maskSecrets } from '../../core/secrets';
import { isObject, type JsonObject } from '../../core/spec/shape';
import { patternTargetOf } from '../../core/spec/tools';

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
    const value = this.field ? this.toolInput[this.field] : JSON.stringify(this.toolInput);
    this.text = this.givenText = given && typeof value === 'string' ? maskSecrets(value) : '';
  }

  get tool(): string {
    return String(this.template.tool_name);
  }

  /** Undefined stands for the catalogue. Throws `BadInput` on JSON that cannot be read. */
  get input(): JsonObject | undefined {
    const { text, field } = this;
    if (text === this.givenText) return this.given;
    if (!text.trim()) return undefined;
    const tool_input = field ? { ...this.toolInput, description: undefined, [field]: text } : parseInput(text);
    return JSON.parse(JSON.stringify({ ...this.template, tool_input })) as JsonObject;
  }

  private get field(): string | undefined {
    return patternTargetOf(this.tool)?.field;
  }

  private get toolInput(): JsonObject {
    return isObject(this.template.tool_input) ? this.template.tool_input : {};
  }
}
