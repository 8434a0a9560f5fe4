import { type Script, startScript, type TcpProxy, until } from '../servers/index.ts';
import type { FaultRecord, Turn } from './history.ts';
import type { Order, Report, WorkerInput } from './worker.ts';

/** What has happened in one round so far. */
export class Recording {
  readonly turns = new Map<string, Turn>();
  readonly faults: FaultRecord[] = [];
  readonly errors: Record<string, number> = {};
  readonly surprises: string[] = [];
  private readonly lastWriter = new Map<string, Turn>();

  add(report: Report): void {
    if (report.type === 'turn') {
      const { turn } = report;
      this.turns.set(turn.id, turn);
      if (turn.outcome !== 'acknowledged' || turn.mode === 'shared') return;
      for (const key of turn.keys) this.lastWriter.set(key, turn);
    } else if (report.type === 'error') {
      this.errors[report.code] = (this.errors[report.code] ?? 0) + 1;
      if (report.surprise) this.surprises.push(report.surprise);
    }
  }

  /** Whether the key's last acknowledged exclusive write was made under a token granted after `ms`. */
  writtenSince(key: string, ms: number): boolean {
    return (this.lastWriter.get(key)?.grantedMs ?? 0) > ms;
  }
}

export interface Links {
  nodes: TcpProxy[];
  postgres: TcpProxy;
}

/** A worker process as the faults see it: with a network of its own, and replaced when killed. */
export class Client {
  private holding: Turn | undefined;
  private process: Script<Report> | undefined;
  private listening: Promise<void> | undefined;
  private lives = 0;
  private readonly recording: Recording;
  readonly links: Links;
  /** What its next process is started with. */
  input: Omit<WorkerInput, 'nodes' | 'database'>;

  constructor(input: Client['input'], links: Links, recording: Recording) {
    this.input = input;
    this.links = links;
    this.recording = recording;
  }

  async start(): Promise<void> {
    const script = startScript<Report>(new URL('worker.ts', import.meta.url), {
      ...this.input,
      name: `${this.input.name}.${++this.lives}`,
      nodes: this.links.nodes.map(({ url }) => url),
      database: this.links.postgres.url,
    } satisfies WorkerInput);
    await script.receive();
    this.process = script;
    this.listening = this.listen(script);
  }

  /** Resolves when its last report has been recorded. */
  async kill(): Promise<void> {
    const script = this.process;
    this.process = undefined;
    await script?.stop();
    await this.listening;
  }

  order(order: Order): void {
    this.process?.send(order);
  }

  freeze(): void {
    this.process?.freeze();
  }

  thaw(): void {
    this.process?.thaw();
  }

  /** Makes each loop wait between its read and its write. Gives the first such turn, if one came in time. */
  holdAfterRead(timeoutMs: number): Promise<Turn | undefined> {
    this.holding = undefined;
    this.order({ holdAfterRead: true });
    return until('a read', () => this.holding, timeoutMs).catch(() => undefined);
  }

  carryOn(): void {
    this.order({ holdAfterRead: false });
  }

  private async listen(script: Script<Report>): Promise<void> {
    for (;;) {
      const report = await script.receive().catch(() => undefined);
      if (!report) break;
      if (report.type === 'holding') this.holding = report.turn;
      else this.recording.add(report);
    }
    if (this.process === script)
      this.recording.surprises.push(`worker ${this.input.worker} ended with ${await script.exited}`);
  }
}
