import type { Exchange } from './connection.ts';
import { Patrol, TICK_MS } from './patrol.ts';
import type { Probe } from './probe.ts';
import { isFromServer } from './sqlstate.ts';

/** After this much silence, Postgres is asked about the connection. */
const SUSPECT_MS = 3000;
/** A reply can be on its way just as Postgres is asked, so it is asked again this much later. */
const RECHECK_MS = 1000;
/** How long a connection may be silent while Postgres cannot be reached to ask about it. */
const UNREACHABLE_MS = 10_000;
/** A backend that waits for its client may be reading a large request, at no less than this rate. */
const UPLOAD_BYTES_PER_MS = 50;

/** A connection on which a reply may be awaited. */
export interface Watched {
  readonly processId: number;
  readonly awaited: Exchange | undefined;
  /** Set whenever bytes arrive, and cleared by the watchdog. */
  hasHeard: boolean;
  abandon(reason: Error): void;
}

/** A spell without a sign of life. */
interface Silence {
  lengthMs: number;
  askAtMs: number;
  /** What Postgres was last found to be. A connection is given up at the second such finding in a row. */
  finding?: Finding;
}

type Finding = 'not working on it' | 'unreachable';

/**
 * Gives up on dead connections. A timeout cannot tell those from long statements, so when a reply is late
 * the watchdog asks Postgres, over another connection, whether it is working on the request.
 */
export class Watchdog {
  readonly #patrol = new Patrol<Watched>((connections) => this.#tick(connections));
  readonly #silences = new WeakMap<Watched, Silence>();
  readonly #openProbe: () => Promise<Probe>;
  readonly #onDeath: () => void;
  #isAsking = false;

  constructor(openProbe: () => Promise<Probe>, onDeath: () => void) {
    this.#openProbe = openProbe;
    this.#onDeath = onDeath;
  }

  watch(connection: Watched): void {
    this.#patrol.add(connection);
  }

  unwatch(connection: Watched): void {
    this.#patrol.delete(connection);
    this.#silences.delete(connection);
  }

  #tick(connections: ReadonlySet<Watched>): void {
    const suspects = new Map<Watched, Silence>();
    for (const connection of connections) {
      if (connection.hasHeard || !connection.awaited) {
        connection.hasHeard = false;
        this.#silences.delete(connection);
        continue;
      }
      const silence = this.#silences.get(connection) ?? { lengthMs: 0, askAtMs: SUSPECT_MS };
      this.#silences.set(connection, silence);
      silence.lengthMs += TICK_MS;
      if (silence.lengthMs >= silence.askAtMs) suspects.set(connection, silence);
    }
    if (suspects.size > 0 && !this.#isAsking) void this.#askAbout(suspects);
  }

  async #askAbout(suspects: Map<Watched, Silence>): Promise<void> {
    this.#isAsking = true;
    let probe: Probe | undefined;
    try {
      probe = await this.#openProbe();
      for (const [connection, silence] of suspects) await this.#examine(probe, connection, silence);
    } catch (error) {
      // A server that turns the probe away, or lets it in and is too busy to answer, may well be working.
      const isUnreachable = !probe && !isFromServer(error);
      for (const [connection, silence] of suspects) {
        if (isUnreachable) this.#record(connection, silence, 'unreachable', UNREACHABLE_MS);
        else silence.askAtMs = silence.lengthMs + SUSPECT_MS;
      }
    }
    probe?.close();
    this.#isAsking = false;
  }

  async #examine(probe: Probe, connection: Watched, silence: Silence): Promise<void> {
    const { processId, awaited } = connection;
    if (!awaited) return;
    if (await probe.isWorking(processId, awaited)) {
      this.#silences.delete(connection);
    } else if (this.#record(connection, silence, 'not working on it', uploadMs(awaited))) {
      await probe.endAbandoned(processId);
    }
  }

  /** Returns whether the connection was given up. */
  #record(connection: Watched, silence: Silence, finding: Finding, patienceMs: number): boolean {
    if (connection.hasHeard || this.#silences.get(connection) !== silence) return false;
    if (silence.finding !== finding || silence.lengthMs < patienceMs) {
      silence.finding = finding;
      silence.askAtMs =
        finding === 'unreachable' ? silence.askAtMs + RECHECK_MS : silence.lengthMs + RECHECK_MS;
      return false;
    }
    this.#onDeath();
    connection.abandon(new Error(`the connection fell silent, and Postgres is ${finding}`));
    return true;
  }
}

function uploadMs({ statement }: Exchange): number {
  return (statement.text.length + sizeOf(statement.values)) / UPLOAD_BYTES_PER_MS;
}

/** Roughly how many bytes a parameter takes. */
function sizeOf(value: unknown, seen = new Set<unknown>()): number {
  if (typeof value !== 'object' || value === null) return String(value).length;
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (seen.has(value)) return 0;
  seen.add(value);
  return Object.entries(value).reduce((sum, [name, part]) => sum + name.length + sizeOf(part, seen), 0);
}
