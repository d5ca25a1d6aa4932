import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { scratch } from '../support/scratch.mjs';
import {
  clickLens,
  command,
  copyDemo,
  dialogButton,
  launch,
  openFile,
  pickItem,
  screenshot,
  useTheme,
  webview,
} from '../support/vscode/index.mjs';

const FRESHLY_ALLOWED = /^Not blocked: the command goes on to the permission check\.(?![^]*(changed|unsaved))/;
const verdictOf = view => () =>
  view
    .locator('.result:not(.busy) .verdict')
    .innerText({ timeout: 1000 })
    .catch(() => '');
const logging = word => ({ type: 'command', command: `echo ${word} >> "$CLAUDE_PROJECT_DIR/ran.log"` });

describe('the run view, on the demo project', () => {
  let place, demo, editor, page, view, verdict;
  const fact = label => view.locator(`[data-fact="${label}"]`).first().innerText();
  const field = name => view.getByLabel(name, { exact: true });

  beforeAll(async () => {
    place = scratch();
    demo = copyDemo(place.root);
    editor = await launch({
      folder: demo.project,
      env: demo.env,
      settings: {
        'editor.autoClosingBrackets': 'never',
        'editor.autoClosingQuotes': 'never',
        'editor.autoSurround': 'never',
      },
    });
    page = editor.page;
    await page.setViewportSize({ width: 1500, height: 2000 });
    await openFile(page, '.claude/settings.json');
  });
  afterAll(async () => {
    await editor?.close();
    place.remove();
  });

  it('asks first, showing the command, and then reads that the guard blocks', async () => {
    await clickLens(page, 'Run with sample input', 'guard.sh');
    await expect
      .poll(() => page.locator('.monaco-dialog-box').innerText())
      .toMatch(/never performed[^]*\.claude\/hooks\/guard\.sh/);
    await dialogButton(page, 'Run').click();
    view = await webview(page, '.verdict');
    verdict = verdictOf(view);
    await expect.poll(verdict).toContain('Blocked: the command would not run.');
    expect(await fact('Claude sees')).toMatch(/force/i);
    expect(await fact('Shell')).toBe('/bin/sh');
    await page.setViewportSize({ width: 1400, height: 900 });
    await screenshot(page, 'run-blocked');
    await page.setViewportSize({ width: 1500, height: 2000 });
  });

  it('reads that another command is not blocked, with one key', async () => {
    await field('command').fill('git status');
    await expect.poll(verdict).toContain('The input has changed');
    await page.keyboard.press('Enter');
    await expect.poll(verdict).toMatch(/^Not blocked by this hook: the command goes on/);
    await view.getByText('Run them all').click();
    await expect.poll(verdict).toMatch(FRESHLY_ALLOWED);
  });

  it('remembers the input through an edit of the hook, and marks the result stale', async () => {
    await clickLens(page, 'Run with sample input', 'guard.sh');
    await expect.poll(verdict).toContain('Not blocked by this hook');
    const settings = path.join(demo.project, '.claude/settings.json');
    const edited = fs.readFileSync(settings, 'utf8').replace('guard.sh', 'guard.sh --strict');
    fs.writeFileSync(settings, edited);
    await expect.poll(verdict).toContain('A hook has changed');
    // VS Code reloads the document only for a write that comes after its watcher has started.
    await vi.waitFor(async () => {
      fs.writeFileSync(settings, edited);
      await page.getByText('--strict').waitFor({ timeout: 3000 });
    }, 30_000);
    // The lenses of the old text stay for a moment, and look the same.
    await vi.waitFor(async () => {
      await clickLens(page, 'Run with sample input', 'guard.sh');
      await view.locator('[data-fact="Command"]').getByText('--strict').waitFor({ timeout: 5000 });
    }, 30_000);
    expect(await field('command').inputValue()).toBe('git status');
  });

  it('shows that a guard with a relative path stops guarding after a cd', async () => {
    await clickLens(page, 'Run with sample input', 'no-rm.sh');
    await expect.poll(() => view.locator('.subject').innerText()).toContain('no-rm.sh');
    await field('Sample').selectOption('Bash: Delete a folder');
    await view.getByRole('button', { name: 'Run', exact: true }).click();
    await expect.poll(verdict).toMatch(/^Blocked/);
    await view.getByText('Run after cd src').click();
    await expect.poll(verdict).toMatch(/^Not blocked[^]*no-rm\.sh could not be started/);
  });

  it('explains exit 1 in a guard', async () => {
    await clickLens(page, 'Run with sample input', 'protect-env.sh');
    await expect.poll(verdict).toContain('protect-env.sh exited 1, and only exit 2 blocks.');
  });

  it('says why a hook does not fire, and runs it anyway', async () => {
    await clickLens(page, 'Run with sample input', 'check-syntax.sh');
    await expect.poll(verdict).toMatch(/This hook would not run[^]*case counts: write "Write"/);
    await view.getByText('Run anyway').click();
    await expect.poll(() => view.locator('.handler > summary').innerText()).toMatch(/exit 0.*not in the verdict/);
  });

  it('takes a supplied answer for a prompt hook', async () => {
    await clickLens(page, 'Run with sample input', 'Does the subagent');
    await expect.poll(verdict).toContain('Depends on the answer');
    expect(await fact('Prompt')).toContain('"hook_event_name":"SubagentStop"');
    await view.getByRole('button', { name: 'No', exact: true }).click();
    await expect.poll(verdict).toMatch(/^Blocked: the subagent would keep working[^]*supplied answer/);
    await screenshot(page, 'run-answer');
  });

  it('runs a whole event, and looks right in the other themes', async () => {
    await clickLens(page, 'Run event', 'matcher');
    await expect.poll(() => view.locator('.handler').count()).toBe(3);
    await page.setViewportSize({ width: 1400, height: 900 });
    for (const theme of ['Dark High Contrast', 'Light Modern', 'Dark Modern']) {
      await useTheme(page, theme);
      await screenshot(page, `run-event-${theme.toLowerCase().replaceAll(' ', '-')}`);
    }
  });

  it("edits the input as JSON, under the event's schema", async () => {
    await view.getByText('Edit as JSON').click();
    const json = page.locator('.monaco-editor[data-uri$="hook-input.json"]');
    await json.getByText('"tool_use_id"').waitFor();
    const type = async text => {
      await json.click();
      await page.keyboard.press('Control+A');
      await page.keyboard.insertText(text);
    };
    await type('{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":7}}');
    await json.locator('.squiggly-warning').first().waitFor();
    await type('{"hook_event_name":"PreToolUse",,}');
    await expect.poll(verdict).toContain('The input is not valid JSON, at line 1');
    await type('{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"echo <b>hi</b>"}}');
    await expect.poll(() => field('command').inputValue()).toBe('echo <b>hi</b>');
    await page.keyboard.press('Control+Enter');
    await expect.poll(verdict).toMatch(FRESHLY_ALLOWED);
  });

  it('runs a hook from frontmatter, and states its condition', async () => {
    await openFile(page, 'SKILL.md');
    await clickLens(page, 'Run with sample input', 'command:');
    await expect.poll(verdict).toMatch(/This holds only once the skill "\w+" has been invoked/);
  });

  it('offers a picker in the palette', async () => {
    await command(page, 'Hookwright: Run Hook with Sample Input');
    await pickItem(page, 'context.sh');
    await expect.poll(verdict).toContain('Claude would get added context.');
  });
});

describe('in a project of its own', () => {
  async function inProject(hooks, options, test) {
    const place = scratch({ dir: 'my shop', files: { '.claude/settings.json': { hooks } } });
    const editor = await launch({ folder: place.project, ...options });
    try {
      await test(editor.page, place);
    } finally {
      await editor.close();
      place.remove();
    }
  }

  it('runs nothing in an untrusted folder', () => {
    const options = { workspaceTrust: true, settings: { 'security.workspace.trust.startupPrompt': 'never' } };
    return inProject({ PreToolUse: [{ hooks: [logging('guard')] }] }, options, async (page, place) => {
      await page.locator('.statusbar').getByText('Restricted Mode').waitFor();
      await openFile(page, '.claude/settings.json');
      await clickLens(page, 'Run with sample input', 'ran.log');
      const view = await webview(page, '.problem');
      await view.getByRole('button', { name: 'Run', exact: true }).click();
      await expect.poll(verdictOf(view)).toContain('Hooks do not run in Restricted Mode');
      await clickLens(page, 'Probe this guard', 'ran.log');
      const probe = await webview(page, 'main.probe');
      await probe.getByText('Hooks do not run in Restricted Mode').waitFor();
      await screenshot(page, 'probe-untrusted');
      await probe.getByText('Manage Workspace Trust').click();
      await page.locator('.workspace-trust-editor').waitFor();
      expect(place.has('ran.log')).toBe(false);
    });
  });

  it('runs nothing without consent, shows markup as text, and cancels', () => {
    const markup = { type: 'command', command: `${logging('ran').command}; echo '<img src=x><b>bold</b>'; sleep 100` };
    return inProject({ Stop: [{ hooks: [markup] }] }, {}, async (page, place) => {
      await openFile(page, '.claude/settings.json');
      await clickLens(page, 'Run with sample input', 'ran.log');
      await dialogButton(page, 'Cancel').click();
      const view = await webview(page, '.problem');
      expect(place.has('ran.log')).toBe(false);

      await view.getByRole('button', { name: 'Run', exact: true }).click();
      await dialogButton(page, 'Run').click();
      await expect.poll(() => place.has('ran.log')).toBe(true);
      await view.getByText('Cancel').click();
      await expect.poll(verdictOf(view)).toContain('Cancelled');
      expect(await view.locator('[data-fact="stdout"]').innerText()).toBe('<img src=x><b>bold</b>');
      expect(await view.locator('img, b').count()).toBe(0);
    });
  });
});

it("asks in which of two folders a user's hook is to run", async () => {
  const [first, second] = [scratch({ dir: 'first' }), scratch({ dir: 'second' })];
  const homeFiles = { '.claude/settings.json': { hooks: { Stop: [{ hooks: [logging('user')] }] } } };
  const { page, close } = await launch({ folders: [first.project, second.project], homeFiles });
  try {
    await command(page, 'Hookwright: Run Hook with Sample Input');
    await pickItem(page, 'second');
    await pickItem(page, 'echo user');
    await dialogButton(page, 'Run').click();
    await expect.poll(() => second.has('ran.log')).toBe(true);
    expect(first.has('ran.log')).toBe(false);
    expect(await (await webview(page, '.verdict')).locator('.subject').innerText()).toMatch(/ · in second$/);
  } finally {
    await close();
    first.remove();
    second.remove();
  }
});

it("runs a user's hook in an empty window, from the home folder", async () => {
  const homeFiles = { '.claude/settings.json': { hooks: { Stop: [{ hooks: [logging('user')] }] } } };
  const { page, close, home } = await launch({ homeFiles });
  try {
    await command(page, 'Hookwright: Run Hook with Sample Input');
    await pickItem(page, 'echo user');
    await dialogButton(page, 'Run').click();
    await expect.poll(() => fs.existsSync(path.join(home, 'ran.log'))).toBe(true);
  } finally {
    await close();
  }
});

describe('the run view, beside a deny rule', () => {
  it('names the rule with a link, and still lets the hook be tried', async ({ onTestFinished }) => {
    const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'echo No. >&2; exit 2' }] }] };
    const place = scratch({ files: { '.claude/settings.json': { permissions: { deny: ['Bash'] }, hooks } } });
    const editor = await launch({ folder: place.project, env: place.env });
    onTestFinished(() => editor.close().finally(place.remove));
    const { page } = editor;
    await openFile(page, '.claude/settings.json');
    await clickLens(page, 'Run with sample input', 'command');
    const view = await webview(page, '.verdict');
    await expect.poll(verdictOf(view)).toMatch(/^Refused before any hook[^]*deny rule "Bash"[^]*settings\.json:4/);
    await screenshot(page, 'run-refused');
    await view.getByText('Run anyway').click();
    await dialogButton(page, 'Run').click();
    await expect.poll(verdictOf(view)).toMatch(/^Blocked[^]*deny rule "Bash"/);
    await useTheme(page, 'Dark Modern');
    await screenshot(page, 'run-refused-anyway');
  });
});
