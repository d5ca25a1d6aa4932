import type { CallsRequest } from '../../src/protocol/calls-view';
import type { FromOutcomesView } from '../../src/protocol/outcomes-view';
import { post } from '../host';

export const send: (message: FromOutcomesView) => void = post;

export const request = (request: CallsRequest): void => send({ type: 'calls', request });
