import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';

/** Starts `actor.ts` in a role. `output` is what it printed, once it has exited by itself. */
export function startActor(role, servers) {
  const script = fileURLToPath(new URL('actor.ts', import.meta.url));
  const args = ['--expose-gc', script, role, ...servers.map(({ url }) => url)];
  const running = promisify(execFile)(process.execPath, args, { env: { ...process.env, FORCE_COLOR: '0' } });
  running.catch(() => {});
  onTestFinished(() => void running.child.kill('SIGKILL'));
  return { child: running.child, output: () => running.then(({ stdout }) => stdout.trim()) };
}
