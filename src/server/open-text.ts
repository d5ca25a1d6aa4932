import { versionOf } from '../core/editing/sidebar/intent';

interface OpenDocument {
  readonly version: number;
  getText(): string;
}

/**
 * Chooses between an open document and its file. The editor does not always reload a document that is out of sight,
 * so one that has not been edited since it agreed with the disk is only an old copy.
 */
export class OpenText {
  private readonly agreedAt = new WeakMap<OpenDocument, number>();

  /** Undefined where the disk is to be believed. */
  of(document: OpenDocument | undefined, onDisk: string | undefined): string | undefined {
    if (!document) return undefined;
    const text = document.getText();
    if (onDisk === undefined) return text;
    if (text === onDisk || versionOf(text) === versionOf(onDisk)) {
      this.agreedAt.set(document, document.version);
      return text;
    }
    return this.agreedAt.get(document) === document.version ? undefined : text;
  }
}
