export const SESSION_SCENES = {
  SessionStart: ({ source }) => (['clear', 'compact'].includes(source) ? { prompts: ['go', `/${source}`, 'go'] } : {}),
  Setup: input => ({ args: [`--${input.trigger}`] }),
  SessionEnd: () => ({}),
  PreCompact: () => ({
    prompts: ['go', '/compact'],
    judge: ({ messages }) => ({ blocked: !messages.some(message => message.subtype === 'compact_boundary') }),
  }),
  PreModelSwitch: input => ({
    prompts: [`/model ${input.requested_model}`, 'go'],
    judge: ({ turns }) => ({ blocked: turns[0].model !== input.to_model }),
  }),
  PostModelSwitch: input => ({ prompts: [`/model ${input.requested_model}`, 'go'] }),
};
