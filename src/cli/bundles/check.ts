import { check } from '../check';
import { dispatch } from '../dispatch';

dispatch({ check });
