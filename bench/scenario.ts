import type { Tuning } from './assignment.ts';
import type { WORKLOADS } from './workloads.ts';

export type WorkloadName = keyof typeof WORKLOADS;

/** How an entrant departs from its scenario. */
export interface Variation extends Tuning {
  library?: string;
  workload?: WorkloadName;
  /** Servers of its own, in place of the plain nodes. */
  servers?: 'durable' | 'etcd' | 'cluster';
}

/** A library in one setting. Of several with one name, a heat picks the fastest. */
export interface Entrant extends Variation {
  name: string;
  library: string;
}

export interface Scenario {
  id: string;
  title: string;
  workload: WorkloadName;
  /** In each process. */
  callers: number;
  ours?: Variation;
  rivals: Entrant[];
  /** How many rivals go on from the heat. Default: the fastest two. */
  finalists?: number;
  processes?: number;
  nodes?: number;
  /** Added to every round trip. */
  delayMs?: number;
  /** Multiplies a round's length, for work that needs more time to show its spread. */
  stretch?: number;
  /** Neighbours with the same value share their processes. Set it where work leaves a process slower for good. */
  isolation?: string;
}
