import type { FromEditorView } from '../../src/protocol/editor-view';
import { post } from '../host';

export const send: (message: FromEditorView) => void = post;
