const utf16 = text => Buffer.from(`\uFEFF${text}`, 'utf16le');

/** Text as editors and shells save it. Windows PowerShell writes UTF-16LE. */
export const ENCODINGS = {
  'UTF-8': text => Buffer.from(text),
  'UTF-8 with a mark': text => Buffer.from(`\uFEFF${text}`),
  'UTF-16LE': utf16,
  'UTF-16BE': text => utf16(text).swap16(),
};
