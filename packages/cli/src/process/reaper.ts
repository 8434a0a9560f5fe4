// A process of its own, for when fenced-redlock cannot stop its command. If it has been killed, this one's input
// closes. If it is frozen, the time that it last gave passes. Either way, nobody is renewing the lease.
import { createInterface } from 'node:readline';
import { monotonicMs } from './clock.ts';
import { ProcessTree } from './process-tree.ts';
import { FORWARDED_SIGNALS } from './signals.ts';

/** One line of the reaper's input, as JSON. Each replaces the one before. */
export interface ReaperOrder {
  readonly leader: number | undefined;
  readonly killAtMs: number;
}

const KILL_LIMIT_MS = 10_000;

// To an enclosing `run` this is one more descendant, so it gets the signals that are meant for the command.
for (const name of FORWARDED_SIGNALS) process.on(name, () => {});

const [runId, runPid] = process.argv.slice(2);
const tree = new ProcessTree(runId as string, Number(runPid));
let timer: NodeJS.Timeout | undefined;
for await (const line of createInterface({ input: process.stdin })) {
  const { leader, killAtMs }: ReaperOrder = JSON.parse(line);
  tree.leader = leader;
  clearTimeout(timer);
  timer = setTimeout(() => tree.kill(KILL_LIMIT_MS), killAtMs - monotonicMs());
}
clearTimeout(timer);
await tree.kill(KILL_LIMIT_MS);
