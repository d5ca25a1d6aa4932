import { readHookFile } from '../../src/core/configuration/hook-file';

export const PROJECT = '/home/dev/shop';
export const PLACES = { project: PROJECT, home: '/home/dev', scratch: '/tmp/scratch' };

export function projectSettings(value) {
  const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2);
  return readHookFile({ path: `${PROJECT}/.claude/settings.json`, scope: 'project', format: 'settings' }, { text });
}

export const hooksOf = file => file.sites.map(site => site.hook);
