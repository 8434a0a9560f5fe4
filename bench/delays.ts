// Features whose cost is a delay and not a rate.
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createLocker, type KeyStatus, type Locker } from '@fenced-redlock/lock';
import { run } from '../test/servers/fetch.ts';
import { until } from '../test/servers/index.ts';
import { count } from './format.ts';
import { inTurns, range, rate, timeMs } from './measure.ts';

type Report = (title: string, baseLine: string, mediansMs: [ours: number, baseLine: number]) => void;
type Delay = (nodes: string[], rounds: number, report: Report) => Promise<void>;

const COMMAND = join(import.meta.dirname, '../packages/cli/dist/main.js');

/** Lets the traffic of the last change die down, so that each is timed alone. */
const settle = () => sleep(30);

async function untilState(statuses: AsyncIterator<KeyStatus>, state: KeyStatus['state']): Promise<void> {
  while ((await statuses.next()).value.state !== state);
}

/** From the end of one holder's work to the start of the next one's, among `rivals` that wait. */
async function handOverMs(
  rivals: Locker[],
  key: string,
  hold: (locker: Locker, work: () => Promise<unknown>) => Promise<unknown>,
): Promise<number> {
  const [first, ...others] = rivals as [Locker, ...Locker[]];
  const resignation = new AbortController();
  const starts: number[] = [];
  const holdUntilTold = () => {
    starts.push(performance.now());
    return once(resignation.signal, 'abort');
  };
  const holds = [hold(first, holdUntilTold)];
  await until('the first holder', () => starts.length > 0);
  holds.push(...others.map((locker) => hold(locker, async () => starts.push(performance.now()))));
  await until('the others to wait', async () => (await first.inspect(key)).waiters === others.length);
  const endedAt = performance.now();
  resignation.abort();
  await Promise.all(holds);
  return (starts[1] as number) - endedAt;
}

export const DELAYS: Record<string, Delay> = {
  async watch(nodes, rounds, report) {
    for (const total of [1, 10_000]) {
      await using watcher = createLocker({ nodes });
      await using holder = createLocker({ nodes });
      const watches = range(total).map((n) => watcher.watch(`watched:${n}`));
      await rate(total, 500, (n) => untilState(watches[n] as AsyncIterator<KeyStatus>, 'free'));
      const statuses = watches[0] as AsyncIterator<KeyStatus>;

      /** From the start of a release until the other locker knows of it. */
      const noticeMs = (notice: () => Promise<unknown>) => async () => {
        const token = await holder.acquireFenced('watched:0');
        await untilState(statuses, 'held');
        await settle();
        const delayMs = await timeMs(() => token.release().then(notice));
        await settle();
        return delayMs;
      };
      const pushed = noticeMs(() => untilState(statuses, 'free'));
      const asked = noticeMs(() => watcher.inspect('watched:0'));
      const title = `\`watch\` sees a release, ${count(total)} watched`;
      report(title, 'a release, then `inspect`', await inTurns(rounds * 3, pushed, asked));
    }
  },

  async lead(nodes, rounds, report) {
    for (const total of [2, 30]) {
      const rivals = range(total).map(() => createLocker({ nodes }));
      const key = `leader:${total}`;
      const medians = await inTurns(
        rounds * 3,
        () => handOverMs(rivals, key, (locker, work) => locker.lead(key, work)),
        () => handOverMs(rivals, key, (locker, work) => locker.withFenced(key, work)),
      );
      report(`\`lead\` hands over, ${total} candidates`, '`withFenced` hands over', medians);
      await Promise.all(rivals.map((locker) => locker.close()));
    }
  },

  async command(nodes, rounds, report) {
    const env = { PATH: process.env.PATH, FENCED_REDLOCK_NODES: nodes.join() };
    const node = (args: string[]) => () => timeMs(() => run(process.execPath, args, { env, maxBuffer: 1e8 }));
    const time = async (title: string, ...args: string[]) =>
      report(
        title,
        'an empty Node program',
        await inTurns(rounds, node([COMMAND, ...args]), node(['-e', ''])),
      );
    await time('`--version`', '--version');
    await time('`run KEY -- true`', 'run', 'job', '--', 'true');
    for (const total of [10, 10_000]) {
      await using locker = createLocker({ nodes, ttlMs: 600_000 });
      await rate(total, 500, (n) => locker.acquireFenced(`held:${n}`));
      await time(`\`status\`, ${count(total)} held keys`, 'status');
    }
  },
};
