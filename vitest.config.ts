import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { configDefaults, defineConfig } from 'vitest/config';
import { oldestClients } from './test/matrix/oldest-clients.js';

// `pnpm test:matrix` sets these; see test/matrix/rows.ts.
const { TEST_OLDEST_CLIENTS, TEST_MATRIX_FILES } = process.env;

// Naming a matrix file on the command line is asking for it.
const withMatrixFiles = TEST_MATRIX_FILES || process.argv.some((arg) => arg.includes('.matrix.'));

export default defineConfig({
  plugins: TEST_OLDEST_CLIENTS ? [oldestClients()] : [],
  test: {
    include: ['{packages,test,examples}/**/*.test.ts'],
    exclude: [...configDefaults.exclude, ...(withMatrixFiles ? [] : ['**/*.matrix.test.ts'])],
    maxWorkers: 4,
    // By default, the start of each test would wipe the calls that a concurrent one has recorded.
    clearMocks: false,
    env: {
      // Tests start hundreds of Node processes, which would each compile the same files.
      NODE_COMPILE_CACHE: join(tmpdir(), 'node-compile-cache'),
      // Tests crash Postgres and never the machine, so a sync would only make them wait for the disk.
      TEST_POSTGRES_FSYNC: 'off',
    },
    // Matrix files run compilers and package managers, several at a time.
    testTimeout: withMatrixFiles ? 180_000 : 60_000,
    hookTimeout: 120_000,
  },
});
