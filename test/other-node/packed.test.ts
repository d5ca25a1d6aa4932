import { it } from 'vitest';
import { findNode, OTHER_NODE_VERSIONS } from '../../scripts/programs.mjs';
import { expectPackedToWorkOn } from '../support/packed.mjs';

it.for(OTHER_NODE_VERSIONS)('the packed command line runs on Node %s', version => {
  expectPackedToWorkOn(findNode(version));
});
