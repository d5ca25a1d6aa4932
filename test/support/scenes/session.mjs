const OVERFLOWING = { prompts: ['go', 'go', 'go', 'go'], env: { CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: '0.0001' } };

async function exit({ sees, enter, closed }) {
  await sees('done');
  await enter('/exit');
  await closed;
}

export const SESSION_SCENES = {
  SessionStart: ({ source }) => (['clear', 'compact'].includes(source) ? { prompts: ['go', `/${source}`, 'go'] } : {}),
  Setup: input => ({ args: [`--${input.trigger}`] }),
  SessionEnd: ({ reason }) =>
    reason === 'prompt_input_exit'
      ? { terminal: true, person: exit }
      : { prompts: reason === 'clear' ? ['go', '/clear', 'go'] : ['go'] },
  PreCompact: () => ({
    prompts: ['go', '/compact'],
    judge: ({ messages }) => ({ blocked: !messages.some(message => message.subtype === 'compact_boundary') }),
  }),
  PostCompact: ({ trigger }) => (trigger === 'auto' ? OVERFLOWING : { prompts: ['go', '/compact', 'go'] }),
  PreModelSwitch: input => ({
    prompts: [`/model ${input.requested_model}`, 'go'],
    judge: ({ turns }) => ({ blocked: turns[0].model !== input.to_model }),
  }),
  PostModelSwitch: input => ({ prompts: [`/model ${input.requested_model}`, 'go'] }),
};
