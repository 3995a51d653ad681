/** Every failure that the product can explain. The message says what is wrong, where, and what to do. */
export abstract class SwagmusicError extends Error {
  abstract readonly code: 'input' | 'setup' | 'job';
}

/** A file or an option is wrong; nothing was started. */
export class InputError extends SwagmusicError {
  override readonly name = 'InputError';
  readonly code = 'input';
}

/** The machine lacks a program or a library that the job needs. */
export class SetupError extends SwagmusicError {
  override readonly name = 'SetupError';
  readonly code = 'setup';
}

/** Work was started and could not be finished. */
export class JobError extends SwagmusicError {
  override readonly name = 'JobError';
  readonly code = 'job';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
