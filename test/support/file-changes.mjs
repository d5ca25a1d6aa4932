const edit = (old_string, new_string, more) => ({ tool: 'Edit', input: { old_string, new_string, ...more } });
const write = content => ({ tool: 'Write', input: { content } });
const MARK = '\uFEFF';

/** What Claude Code's own tools were seen to make of a file, and what they gave as its `originalFile`. */
export const FILE_CHANGES = [
  ['an edit with CRLF', 'a\r\nb\r\nc\r\n', edit('a\nb', 'x\ny'), 'x\r\ny\r\nc\r\n', 'a\nb\nc\n'],
  ['a new line with CRLF', 'a\r\nb', edit('b', 'x\ny'), 'a\r\nx\r\ny', 'a\nb'],
  ['an edit with one CRLF among LFs', 'a\nb\nc\r\nd\n', edit('a', 'x\ny'), 'x\ny\nb\nc\r\nd\n', 'a\nb\nc\nd\n'],
  [
    'an edit with one LF among CRLFs',
    'a\r\nb\r\nc\nd\r\n',
    edit('a', 'x\ny'),
    'x\r\ny\r\nb\r\nc\nd\r\n',
    'a\nb\nc\nd\n',
  ],
  ['an edit after a byte order mark', `${MARK}a\n`, edit('a', 'x'), `${MARK}x\n`, `${MARK}a\n`],
  ['a write after a byte order mark', `${MARK}a\r\n`, write('x\n'), `${MARK}x\n`, `${MARK}a\n`],
  ['a deleted line', 'a\nb\nc\n', edit('b', ''), 'a\nc\n', 'a\nb\nc\n'],
  ['a deleted line with its ending', 'a\nb\n\nc\n', edit('b\n', ''), 'a\n\nc\n', 'a\nb\n\nc\n'],
  ['a deleted end of a line', 'a b\nc\n', edit(' b', ''), 'ac\n', 'a b\nc\n'],
  ['a word deleted everywhere', 'b\na b c\n', edit('b', '', { replace_all: true }), 'a b c\n', 'b\na b c\n'],
].map(([name, before, { tool, input }, after, originalFile]) => ({ name, before, tool, input, after, originalFile }));

/** Keeps the call's payload and the file as they are after it, in the folder `$KEPT`. */
export const KEEPING_HOOKS = {
  PostToolUse: [
    { matcher: 'Edit|Write', hooks: [{ type: 'command', command: 'cat > "$KEPT/payload"; cp a.txt "$KEPT/after"' }] },
  ],
};

export const keptIn = place => ({
  after: place.read('after'),
  originalFile: JSON.parse(place.read('payload')).tool_response.originalFile,
});
