// One library in one process, so that no library runs on code that was optimised for another.
import type { Assignment, Operation, Workload } from './assignment.ts';
import { WORKLOADS } from './workloads.ts';

export type Order =
  { type: 'begin'; assignment: Assignment } | { type: 'run'; durationMs: number } | { type: 'finish' };

/** One process's share of a round. */
export interface Sample {
  /** Operations per caller. */
  turns: number[];
  /** Until the last operation ended, so that a slow library loses none to the round's end. */
  elapsedMs: number;
  latenciesMs: number[];
  /** Of all the process's threads. */
  cpuMicros: number;
}

let operation: Operation;
let callers = 0;
const closers: (() => unknown)[] = [];

async function begin(assignment: Assignment): Promise<void> {
  const workload: Workload = WORKLOADS[assignment.workload as keyof typeof WORKLOADS];
  operation = await workload({ ...assignment, defer: (close) => closers.push(close) });
  callers = assignment.callers;
}

async function finish(): Promise<void> {
  for (const close of closers.splice(0).reverse()) await close();
}

async function runRound(durationMs: number): Promise<Sample> {
  const latenciesMs: number[] = [];
  const cpuBefore = process.cpuUsage();
  const end = performance.now() + durationMs;
  async function call(_: unknown, caller: number): Promise<number> {
    let turns = 0;
    for (let startedAt = performance.now(); startedAt < end;) {
      const ownLatency = await operation(caller);
      const now = performance.now();
      latenciesMs.push(typeof ownLatency === 'number' ? ownLatency : now - startedAt);
      turns++;
      startedAt = now;
    }
    return turns;
  }
  const turns = await Promise.all(Array.from({ length: callers }, call));
  const { user, system } = process.cpuUsage(cpuBefore);
  return { turns, latenciesMs, elapsedMs: performance.now() - end + durationMs, cpuMicros: user + system };
}

process.on('message', async (order: Order) => {
  if (order.type === 'run') return process.send?.(await runRound(order.durationMs));
  await (order.type === 'begin' ? begin(order.assignment) : finish());
  return process.send?.('done');
});
process.on('disconnect', () => process.exit());
