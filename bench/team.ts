import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { Assignment } from './assignment.ts';
import { quantile } from './measure.ts';
import type { Order, Sample } from './worker.ts';

export interface Result {
  perSecond: number;
  p50Ms: number;
  p99Ms: number;
  /** The fewest turns that any caller had, over the mean. */
  fairness: number;
  /** The clients' CPU time for one operation. */
  cpuMicros: number;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value);

let assignments = 0;

/** The processes that run one library in one setting. They go from scenario to scenario, and so stay warm. */
export class Team {
  readonly #name: string;
  readonly #children: ChildProcess[] = [];
  readonly #practised = new Set<string>();
  #working: ChildProcess[] = [];

  constructor(name: string) {
    this.#name = name;
  }

  /** Sets the processes up, and runs them until they are warm: longer if they are new, or new to the work. */
  async begin(assignment: Omit<Assignment, 'id'>, processes: number): Promise<void> {
    const isNew = this.#children.length < processes;
    while (this.#children.length < processes) {
      this.#children.push(fork(new URL('worker.ts', import.meta.url), { serialization: 'advanced' }));
    }
    this.#working = this.#children.slice(0, processes);
    await this.#order(() => ({ type: 'begin', assignment: { ...assignment, id: assignments++ } }));
    const warmUpMs = isNew ? 2000 : this.#practised.has(assignment.workload) ? 150 : 1000;
    this.#practised.add(assignment.workload);
    await this.run(warmUpMs);
  }

  async run(durationMs: number): Promise<Result> {
    const samples = await this.#order<Sample>(() => ({ type: 'run', durationMs }));
    const turns = samples.flatMap((sample) => sample.turns);
    const latencies = samples.flatMap((sample) => sample.latenciesMs);
    const total = sum(turns);
    return {
      perSecond: (total * 1000) / Math.max(...samples.map((sample) => sample.elapsedMs)),
      p50Ms: quantile(latencies, 0.5),
      p99Ms: quantile(latencies, 0.99),
      fairness: Math.min(...turns) / (total / turns.length),
      cpuMicros: sum(samples.map((sample) => sample.cpuMicros)) / total,
    };
  }

  /** Closes the assignment's connections. */
  async finish(): Promise<void> {
    await this.#order(() => ({ type: 'finish' }));
  }

  async stop(): Promise<void> {
    const exits = this.#children.map((child) => once(child, 'exit'));
    for (const child of this.#children) child.disconnect();
    await Promise.all(exits);
  }

  #order<Reply>(nextOrder: () => Order): Promise<Reply[]> {
    const ask = (child: ChildProcess) =>
      new Promise<Reply>((resolve, reject) => {
        const onExit = () => reject(new Error(`A worker for ${this.#name} failed`));
        child.once('exit', onExit).once('message', (reply) => {
          child.off('exit', onExit);
          resolve(reply as Reply);
        });
        child.send(nextOrder());
      });
    return Promise.all(this.#working.map(ask));
  }
}
