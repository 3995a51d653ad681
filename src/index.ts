export { InputError, JobError, SetupError, SwagmusicError } from './errors.js';
