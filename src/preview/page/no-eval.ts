import { z } from 'zod';

// The page may not compile code from text. This must run before any schema is made, or zod tries to.
z.config({ jitless: true });
