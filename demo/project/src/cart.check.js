import assert from 'node:assert/strict';
import { total } from './cart.js';

assert.equal(total([]), 0);
assert.equal(total([{ name: 'Tea', cents: 450, quantity: 2 }]), 900);
