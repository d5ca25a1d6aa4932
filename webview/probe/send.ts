import type { FromProbeView } from '../../src/protocol/probe-view';
import { post } from '../host';

export const send: (message: FromProbeView) => void = post;
