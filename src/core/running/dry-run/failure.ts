export { isFailure } from './decision';
