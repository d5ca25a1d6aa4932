export { copyDemo } from '../../../scripts/demo.mjs';
export { launch } from './launch.mjs';
export { screenshot } from './screenshot.mjs';
export * from './workbench.mjs';
export * from './processes.mjs';
