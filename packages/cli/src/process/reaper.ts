// A process of its own, for when fenced-redlock cannot stop its command. If it has been killed, this one's input
// closes. If it is frozen, the time that it last gave passes. Either way, nobody is renewing the lease.
import { createInterface } from 'node:readline';
import { monotonicMs } from './clock.ts';
import { ProcessTree } from './process-tree.ts';

/** One line of the reaper's input, as JSON. Each replaces the one before. */
export interface ReaperOrder {
  readonly leader: number | undefined;
  readonly killAtMs: number;
}

const KILL_LIMIT_MS = 10_000;

const tree = new ProcessTree(process.argv[2] as string);
let timer: NodeJS.Timeout | undefined;
for await (const line of createInterface({ input: process.stdin })) {
  const { leader, killAtMs }: ReaperOrder = JSON.parse(line);
  tree.leader = leader;
  clearTimeout(timer);
  timer = setTimeout(() => tree.kill(KILL_LIMIT_MS), killAtMs - monotonicMs());
}
clearTimeout(timer);
await tree.kill(KILL_LIMIT_MS);
