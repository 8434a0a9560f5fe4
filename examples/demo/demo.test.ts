import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

test('the demo loses a deposit without the fence, and none with it', { timeout: 120_000 }, async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['main.ts'], {
    cwd: import.meta.dirname,
    timeout: 110_000,
  });
  const [unfenced, fenced] = stdout.split('2. With a lock and a fence');
  expect(unfenced).toMatch(/SIGSTOP.*writes 150: accepted.*writes 110: accepted.*The balance is 110/s);
  expect(fenced).toMatch(
    /SIGSTOP.*writes 150: accepted.*STALE_TOKEN.*writes 160: accepted.*The balance is 160/s,
  );
});
