import type { FromSidebarView } from '../../src/protocol/sidebar-view';
import { post } from '../host';

export const send: (message: FromSidebarView) => void = post;
