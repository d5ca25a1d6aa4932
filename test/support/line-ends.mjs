import { scratch } from './scratch.mjs';

const TEXT = `---
name: s
description: Leaves a mark.
hooks:
  PreToolUse:
    - hooks:
        - type: command
          command: touch "$CLAUDE_PROJECT_DIR/ran.log"
---
Go on.
`;

/** Each way to end lines, with whether Claude Code was seen to run the hook. */
const ENDS = [
  ['CR', TEXT.replaceAll('\n', '\r'), false],
  ['CR after the first fence alone', TEXT.replace('\n', '\r'), false],
  ['CR on all lines but the first', TEXT.replace(/(?<!^---)\n/g, '\r'), true],
  ['CR CR LF', TEXT.replaceAll('\n', '\r\r\n'), true],
];

export const LINE_ENDS = ENDS.flatMap(([ends, text, loads]) => [
  { kind: 'skill', ends, loads, layOut: () => scratch({ files: { '.claude/skills/s/SKILL.md': text } }) },
  { kind: 'agent', ends, loads, layOut: () => scratch({ home: { '.claude/agents/s.md': text } }) },
]);
