import { expect, it } from 'vitest';
import { hoverMarkdown, inlineText, leadingPlace, marksOf } from '../../src/extension/features/run/line-marks';

const at = (line, more = {}) => ({ file: '/p/lib.sh', line, ...more });
const handler = (trace, more = {}) => ({ result: 'ok', exitCode: 0, trace: { explanation: [], ...trace }, ...more });
const textOf = mark => inlineText(mark).replace(/\u00a0+/g, ' | ');
const markWith = values =>
  marksOf([handler({ lines: [at(1, { values })] })])
    .get('/p/lib.sh')
    .get(1);

it('counts a line as run if any handler ran it, and keeps what each saw there', () => {
  const first = handler({ lines: [at(1, { values: { a: '1' } })], notRun: [at(2), at(3)], decidedAt: at(1) });
  const tested = at(2, { test: { text: '[ -n "" ]', holds: false } });
  const second = handler(
    { lines: [at(1, { values: { a: '1', b: '' } }), tested], notRun: [at(3)], errors: [at(2, { message: 'Oops' })] },
    { exitCode: 2 },
  );
  const marks = marksOf([first, second, { result: 'skipped' }]).get('/p/lib.sh');
  expect([1, 2, 3].map(line => [marks.get(line).ran, textOf(marks.get(line))])).toEqual([
    [true, '← decides, exit 0 | a = 1 | b = (empty)'],
    [true, '✖ Oops | false: [ -n "" ]'],
    [false, ''],
  ]);
});

it('cuts a value beside its line, and has all of it in the hover', () => {
  const mark = markWith({ text: `a\nb\u202e${'x'.repeat(500)}` });
  expect(inlineText(mark)).toMatch(/^text = a⏎b x{48}…$/);
  expect(hoverMarkdown(mark)).toContain('x'.repeat(500));
});

it('keeps every line of a value inside the block of code', () => {
  const lines = hoverMarkdown(markWith({ text: '```\n\n[a](command:b)\r# c\u2028<d>' })).split('\n');
  expect(lines).toEqual(['    text = ```', '    ', '    [a](command:b)', '    # c', '    <d>']);
});

it('leads to an error, or else to the hook that objected', () => {
  const passing = handler({ decidedAt: at(1) });
  const blocking = handler({ decidedAt: at(2) }, { result: 'blocked' });
  const failing = handler({ decidedAt: at(3), explanation: [{ kind: 'error', parts: [{}, { place: at(4) }] }] });
  expect(leadingPlace([passing, blocking])).toEqual(at(2));
  expect(leadingPlace([passing, blocking, failing])).toEqual(at(4));
  const parts = [{ place: at(9) }, {}, { place: at(5) }];
  expect(leadingPlace([handler({ decidedAt: at(9), explanation: [{ kind: 'decision', parts }] })])).toEqual(at(5));
  expect(leadingPlace([{ result: 'ok' }])).toBeUndefined();
});
