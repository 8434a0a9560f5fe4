import { spawnSync } from 'node:child_process';
import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fetchInto, run } from '../servers/fetch.ts';
import { storeFor } from '../servers/programs.ts';
import type { Search } from './searches.ts';

export interface Outcome {
  readonly states: number;
  readonly verdict: 'holds' | 'broken' | 'cut short';
  /** The steps to the broken promise, or what Spin said about a search that it did not finish. */
  readonly story: string;
}

const isMissing = (program: string) => spawnSync(program, ['-V']).error !== undefined;

/** The Spin on the PATH, or else Debian's, unpacked into the checkout. */
export async function findSpin(): Promise<string> {
  if (isMissing('gcc')) throw new Error('Spin needs a C compiler. Run: sudo apt-get install gcc');
  if (!isMissing('spin')) return 'spin';
  const root = join(storeFor(), 'spin');
  await fetchInto(root, { debian: 'spin', brew: 'spin' });
  return join(root, 'usr/bin/spin');
}

export async function explore(spin: string, { model, defines, breaks }: Search): Promise<Outcome> {
  const cwd = await mkdtemp(join(tmpdir(), 'fenced-redlock-model-'));
  try {
    await copyFile(new URL(model, import.meta.url), join(cwd, model));
    const settings = Object.entries({ ...defines, ...(breaks && { PROMISE: breaks }) });
    await run(spin, [...settings.map(([name, value]) => `-D${name}=${value}`), '-a', model], { cwd });
    // Breadth first finds a shortest counterexample. Neither way hashes states lossily.
    const strategy = breaks ? ['-O0', '-DBFS'] : ['-O2'];
    await run('gcc', [...strategy, '-w', '-DSAFETY', '-DNOREDUCE', '-DMEMLIM=2048', '-o', 'pan', 'pan.c'], {
      cwd,
    });
    // -E: an owner that never gets a token is no error. -m: renewals and restarts make long paths.
    const { stdout } = await run('./pan', ['-E', '-n', '-w23', '-m1000000'], { cwd });

    const states = Number(/(\S+) states, stored/.exec(stdout)?.[1]);
    if (/^pan:\d+: assertion violated/m.test(stdout)) {
      const replay = await run('./pan', ['-r', '-S'], { cwd });
      const steps = replay.stdout.split('\n').filter((line) => /^(node|owner|locker) /.test(line));
      return { states, verdict: 'broken', story: steps.join('\n') };
    }
    const isWhole =
      /errors: 0$/m.test(stdout) && !/not completed|too small|out of memory|MEMLIM/.test(stdout);
    return isWhole
      ? { states, verdict: 'holds', story: '' }
      : { states, verdict: 'cut short', story: stdout };
  } finally {
    await rm(cwd, { recursive: true });
  }
}
