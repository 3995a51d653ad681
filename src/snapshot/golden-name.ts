import { z } from 'zod';

/** A golden's name is one part of a path, on any system, and is never taken for the picture of a failure. */
export const goldenName = z
  .string()
  .max(200)
  .regex(/^[^\p{Cc}<>:"/\\|?*.][^\p{Cc}<>:"/\\|?*]*$/u, 'expected a file name without a folder or any of <>:"|?*')
  .transform((name) => name.normalize().replace(/\.png$/i, ''))
  .refine((name) => !/\.(expected|actual|diff)$/i.test(name), 'that ending is kept for the pictures of a failure');
