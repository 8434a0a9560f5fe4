import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** Runs `pnpm schedules` in a process of its own, because it replaces the sources of randomness. */
export const schedules = (...args: string[]) =>
  new Promise((resolve) => {
    const main = fileURLToPath(new URL('main.ts', import.meta.url));
    execFile(process.execPath, [main, ...args], { maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, output: stdout + stderr }),
    );
  });
