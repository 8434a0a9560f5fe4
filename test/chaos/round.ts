import pg from 'pg';
import { stopAll, until } from '../servers/index.ts';
import { Client, Recording } from './client.ts';
import { type History, nowMs, stuckLoops } from './history.ts';
import { type Servers, type Stage, startLinks, WORKERS } from './stage.ts';
import type { WorkerSettings } from './worker.ts';
import { createTables, finalState, INITIAL_VALUES, loopsFor } from './workloads.ts';

const PROGRESS_WITHIN_MS = 30_000;

/** Fresh workers and tables on the same servers and fence: a disturbance, then calm, then a history to check. */
export class Round {
  readonly recording = new Recording();
  private readonly servers: Servers;
  private readonly number: number;
  private readonly settings: WorkerSettings;

  constructor(servers: Servers, number: number, settings: WorkerSettings) {
    this.servers = servers;
    this.number = number;
    this.settings = settings;
  }

  async run(disturb: (stage: Stage) => Promise<void>, earlierTokens: History['earlierTokens'] = {}) {
    const { servers, recording } = this;
    await withDatabase(servers, createTables);
    const clients = await Promise.all(
      Array.from({ length: WORKERS }, (_, index) => this.startClient(index + 1)),
    );
    const stage = { servers, clients, recording };
    let calmMs: number;
    try {
      // Each locker then knows the nodes. To one that does not, nodes that have all forgotten look new.
      await untilProgress(stage, 0);
      await disturb(stage);
      calmMs = nowMs();
      // Not recovering is for the checker to report.
      await untilProgress(stage, calmMs).catch(() => {});
    } finally {
      await Promise.all(clients.map((client) => client.kill()));
      await stopAll(clients.flatMap(({ links }) => [...links.nodes, links.postgres]));
    }

    const state = await withDatabase(servers, finalState);
    const { faults, surprises } = recording;
    const history = { ...activityOf(stage), ...state, faults, calmMs, earlierTokens, surprises };
    return { ...history, initialValues: INITIAL_VALUES } satisfies History;
  }

  private async startClient(worker: number): Promise<Client> {
    const input = { ...this.settings, worker, name: `${this.number}.${worker}` };
    const client = new Client(input, await startLinks(this.servers), this.recording);
    await client.start();
    return client;
  }
}

/** Waits until every loop has had a write acknowledged that it began after `sinceMs`. */
export function untilProgress(stage: Stage, sinceMs: number): Promise<unknown> {
  const hasProgress = () => stuckLoops(activityOf(stage), sinceMs).length === 0;
  return until('a write from every loop', hasProgress, PROGRESS_WITHIN_MS);
}

export async function withDatabase<T>(
  { postgres }: Servers,
  work: (pool: pg.Pool) => Promise<T>,
): Promise<T> {
  const pool = new pg.Pool({ connectionString: postgres.url });
  return work(pool).finally(() => pool.end());
}

function activityOf({ clients, recording }: Stage): Pick<History, 'loops' | 'turns'> {
  const loops = clients.flatMap(({ input }) =>
    loopsFor(input.workloads).map((_, loop) => ({ worker: input.worker, loop })),
  );
  return { loops, turns: [...recording.turns.values()] };
}
