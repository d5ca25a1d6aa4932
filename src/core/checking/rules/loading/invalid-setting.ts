import type { Rule } from '../rule';
import { coerced, reporting } from './problems';

export const invalidSetting: Rule = {
  id: 'invalid-setting',
  severity: 'error',
  description:
    'A value beside `hooks` that makes Claude Code ignore the whole file, such as `"cleanupPeriodDays": "7"` or `"model": null`. Values that Claude Code tolerates are not reported. The fix gives the value the right type, where that has one reading.',
  fixes: { unsafeWhere: 'it removes a `null`, or the setting can switch hooks off' },
  check: reporting('invalid-setting', coerced),
};
