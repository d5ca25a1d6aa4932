import { headOf } from '../../../configuration/tree';
import { codeOf } from '../hook-code';
import type { Hit, Rule } from '../rule';

export const checkLimit: Rule = {
  id: 'check-limit',
  severity: 'warning',
  description:
    'A hook or a file that is past one of the [limits on a check](limits.md#size-limits-of-a-check). It may have mistakes that are not reported. Claude Code has no such limits.',
  check(context) {
    const { file, readings } = context;
    const why = readings.passedOver.get(file);
    if (why) return [{ span: { start: 0, end: 0 }, message: `This file was not checked, because ${why}.` }];
    return codeOf(context).flatMap(({ site, reading: { overLimit } }): Hit | [] => {
      if (!overLimit) return [];
      const message = `The code of this hook was not checked in full, because ${overLimit}. Claude Code still runs it.`;
      return { span: headOf(site.node), message, cause: `${file.source.path} ${overLimit}` };
    });
  },
};
