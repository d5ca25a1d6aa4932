export { bashOnlyGuard } from './bash-only-guard';
export { execFormOnWindows } from './exec-form-on-windows';
export { platformProgram } from './platform-program';
export { powershellVariable } from './powershell-variable';
export { slashOnlyPath } from './slash-only-path';
