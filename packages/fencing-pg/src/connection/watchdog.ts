import { Patrol, TICK_MS } from './patrol.ts';
import type { Backend, Probe } from './probe.ts';
import { isFromServer } from './sqlstate.ts';

/** After this much silence, Postgres is asked about the connection. */
const SUSPECT_MS = 3000;
/** A reply can be on its way just as Postgres is asked, so it is asked again this much later. */
const RECHECK_MS = 1000;
/** How long a connection may be silent while Postgres cannot be reached to ask about it. */
const UNREACHABLE_MS = 10_000;
/** How long it may be silent while Postgres turns the question away, or leaves it unanswered. */
const UNANSWERED_MINUTES = 5;

/** A connection on which a reply may be awaited. */
export interface Watched {
  readonly isAwaited: boolean;
  readonly backend: Backend;
  /** How long its backend may rightly be waiting for the rest of the request. */
  readonly uploadMs: number;
  /** Set whenever bytes arrive, and cleared by the watchdog. */
  hasHeard: boolean;
  isWorking(probe: Probe): Promise<boolean>;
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
      if (connection.hasHeard || !connection.isAwaited) {
        connection.hasHeard = false;
        this.#silences.delete(connection);
        continue;
      }
      const silence = this.#silences.getOrInsert(connection, { lengthMs: 0, askAtMs: SUSPECT_MS });
      silence.lengthMs += TICK_MS;
      if (hasLastedTooLong(connection, silence)) {
        this.#giveUp(connection, `for ${UNANSWERED_MINUTES} minutes Postgres could not be asked about it`);
      } else if (silence.lengthMs >= silence.askAtMs) {
        suspects.set(connection, silence);
      }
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
    const { backend } = connection;
    if (await connection.isWorking(probe)) {
      this.#silences.delete(connection);
    } else if (this.#record(connection, silence, 'not working on it', connection.uploadMs)) {
      await probe.endAbandoned(backend);
    }
  }

  /** Returns whether the connection was given up. */
  #record(connection: Watched, silence: Silence, finding: Finding, patienceMs: number): boolean {
    if (connection.hasHeard || this.#silences.get(connection) !== silence) return false;
    if (silence.finding !== finding || silence.lengthMs < patienceMs) {
      silence.finding = finding;
      silence.askAtMs = silence.lengthMs + RECHECK_MS;
      return false;
    }
    this.#giveUp(connection, `Postgres is ${finding}`);
    return true;
  }

  #giveUp(connection: Watched, why: string): void {
    this.#silences.delete(connection);
    this.#onDeath();
    connection.abandon(new Error(`the connection fell silent, and ${why}`));
  }
}

/** Each time that Postgres is found working on the request, the silence starts anew. */
function hasLastedTooLong(connection: Watched, { lengthMs }: Silence): boolean {
  // A request's size takes long to work out, so it is asked for last.
  return lengthMs >= UNANSWERED_MINUTES * 60_000 && lengthMs >= connection.uploadMs;
}
