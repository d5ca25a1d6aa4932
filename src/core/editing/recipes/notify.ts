import type { Recipe } from './recipe';

const CHOICES = [
  { label: 'Only me', detail: 'In .claude/settings.local.json, which stays out of git' },
  { label: 'Everyone on the project', detail: 'In .claude/settings.json' },
];

export const notify: Recipe = {
  id: 'notify',
  title: 'Notify me when Claude needs attention',
  detail: "A desktop notification on macOS, Linux and Windows, or else the terminal's bell.",
  questions: () => [{ id: 'reach', prompt: 'Who gets the notifications?', value: 'Only me', choices: CHOICES }],
  blueprint: ({ reach }) => ({
    name: 'notify',
    event: 'Notification',
    matcher: 'permission_prompt|idle_prompt|elicitation_dialog|agent_needs_input',
    handler: { timeout: 15 },
    script: { template: 'notify' },
    personal: reach === 'Only me',
    cases: [
      {
        name: 'notifies when Claude asks for permission',
        input: { notification_type: 'permission_prompt', message: 'A test of the notification hook' },
        expect: {},
      },
      { name: 'stays quiet after signing in', input: { notification_type: 'auth_success' }, expect: { fires: false } },
    ],
  }),
};
