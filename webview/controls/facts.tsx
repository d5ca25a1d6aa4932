import type { ComponentChildren } from 'preact';

/** More than this would make the view sluggish, and nobody reads it there. */
const SHOWN_CHARACTERS = 100_000;

/** One row of a `<dl class="facts">`. */
export function Fact({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <>
      <dt>{label}</dt>
      <dd data-fact={label}>{children}</dd>
    </>
  );
}

/** A program's output, as text. */
export function Output({ text }: { text: string }) {
  const rest = text.length - SHOWN_CHARACTERS;
  return (
    <pre class="output">
      {text
        .slice(0, SHOWN_CHARACTERS)
        .trimEnd()
        .replace(/[^\P{Cc}\n\r\t]/gu, '\uFFFD')}
      {rest > 0 && `\n… and ${rest.toLocaleString('en')} more characters`}
    </pre>
  );
}

/** Each text as output, or else the words for none. */
export function Outputs({ texts, none }: { texts: string[]; none?: string }) {
  if (texts.length > 0) return texts.map(text => <Output text={text} />);
  return none && <span class="muted">{none}</span>;
}

export const Notes = ({ texts }: { texts: string[] }) => texts.map(text => <p class="muted">{text}</p>);
