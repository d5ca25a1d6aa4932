import { check } from '../check';
import { dispatch } from '../dispatch';
import { list } from '../list';
import { log } from '../log';
import { run } from '../run';
import { test } from '../test';

dispatch({ list, run, check, log, test });
