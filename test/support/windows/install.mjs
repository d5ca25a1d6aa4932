// Installs what the Windows tests run, once, before their files start side by side.
import { findClaudeCode, findPowerShell, findWindowsPrograms } from '../../../scripts/programs.mjs';
import { findWineTemplate } from '../../../scripts/wine.mjs';

export function setup() {
  findClaudeCode();
  findPowerShell();
  findWindowsPrograms();
  findWineTemplate();
}
