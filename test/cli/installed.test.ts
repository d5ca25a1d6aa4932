import { it } from 'vitest';
import { expectPackedToWorkOn } from '../support/packed.mjs';

it('runs when it is installed elsewhere from npm pack', () => expectPackedToWorkOn(process.execPath), 60_000);
