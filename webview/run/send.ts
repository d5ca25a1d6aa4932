import type { FromRunView } from '../../src/protocol/run-view';
import { post } from '../host';

export const send: (message: FromRunView) => void = post;
