import type { Span } from '../../configuration/tree';
import type { JsonObject } from '../../spec/shape';

/** Where the cursor is in text that may be half typed, in the same terms for JSON and YAML. */
export interface Cursor {
  /** What belongs here: a key, the value of `field`, or an item of its list. */
  place: 'key' | 'value' | 'item';
  /** The keys that lead to the cursor's object, without the lists on the way. */
  keys: string[];
  /** What that object and those around it hold so far, outermost first. */
  objects: JsonObject[];
  /** Empty while a key is being typed. */
  field: string;
  /** The key or the value as it is written, with its quotes. */
  span: Span;
  quote: string;
  /** What stands inside the quotes before the cursor, and after it. Escapes are as written. */
  typed: string;
  following: string;
  /** A colon follows the key already. */
  hasColon: boolean;
  /** In JSON, where the entry before this one lacks its comma. */
  commaAt?: number;
  /** In JSON, a further entry follows with no comma before it. */
  needsComma?: boolean;
  /** In JSON, the brackets on both sides are on the cursor's line. */
  isEnclosed?: boolean;
  /** In YAML, the line does not start a list item, though this object must be in a list. */
  needsDash?: boolean;
  /** In YAML, the cursor is between brackets. */
  isFlow?: boolean;
  /** In YAML, how far the object's keys are indented. */
  column?: number;
}
