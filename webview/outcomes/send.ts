import type { FromOutcomesView } from '../../src/protocol/outcomes-view';
import { post } from '../host';

export const send: (message: FromOutcomesView) => void = post;
