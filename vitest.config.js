import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    // Generous, because tests start real encoders on small shared runners; speed is the benchmarks' business.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
