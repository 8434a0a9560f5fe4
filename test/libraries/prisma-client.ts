import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export function generatePrismaClient() {
  execFileSync(join(import.meta.dirname, 'node_modules/.bin/prisma'), ['generate'], {
    cwd: import.meta.dirname,
    // Generating needs no schema engine, but would download one unless it is told where one is.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
    stdio: 'pipe',
  });
}
