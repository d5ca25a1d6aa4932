import { deploysIn } from '../../../configuration/commands/deploys';
import { quote } from '../../../wording';
import { shellTextsOf } from '../hook-code';
import type { Rule } from '../rule';

export const deployInStop: Rule = {
  id: 'deploy-in-stop',
  severity: 'warning',
  description:
    'A deploy or a publish in a Stop hook or its script. Stop fires each time that Claude ends a turn, whether or not the work is done.',
  check: context =>
    shellTextsOf(context)
      .filter(({ code }) => code.event.loops && code.dedicated)
      .flatMap(({ code, text, place }) =>
        deploysIn(text).map(found =>
          code.hit(
            place(found),
            `${quote(found.call)} would run each time that Claude ends a turn, whether or not the work is done. Keep ${code.event.name} for checks, and deploy from CI or a skill.`,
          ),
        ),
      ),
};
