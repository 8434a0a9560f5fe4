import { inspect } from '../protocol/inspect.ts';
import type { KeyStatus } from '../protocol/key-status.ts';
import type { Timer } from '../time/clock.ts';
import { onAbort } from '../toolkit/on-abort.ts';
import type { Line } from '../waiting/line.ts';
import { type Occupant, Place } from '../waiting/place.ts';

/** The longest that a change goes unseen if its message is lost. */
const REFRESH_MS = 2000;
/** Nodes disagree for a moment in every hand-over. Only a disagreement that lasts this long is reported. */
const SETTLE_MS = 50;
const RETRY_MS = 10;

/** Changes when a holder comes or goes, or is replaced by an adopter with another label. */
const holdersOf = (status: KeyStatus): string =>
  status.state === 'held'
    ? JSON.stringify(status.holders.map(({ owner, label }) => [owner, label]))
    : status.state;

const isUnsettled = (status: KeyStatus): boolean =>
  status.state === 'unknown' ||
  (status.state === 'held' && status.holders.some((one) => one.token === null && one.label !== null));

/** Follows one key. It keeps only the latest status, so a slow consumer piles nothing up. */
class Watcher implements Occupant {
  readonly keys: readonly string[];
  readonly ticket: string;
  readonly arrivedAt: number;
  readonly access = 'watch';
  readonly label: string;
  latest: KeyStatus | undefined;
  failure: { error: unknown } | undefined;
  onChange = (): void => {};
  readonly #line: Line;
  readonly #place: Place;
  #timer: Timer | undefined;
  #state: 'idle' | 'looking' | 'looking again' | 'ended' = 'idle';
  #unsettledSince: number | undefined;

  constructor(line: Line, key: string) {
    this.keys = [key];
    this.arrivedAt = line.context.quorum.clock.nowMs();
    this.ticket = line.newTicket(this.arrivedAt);
    this.label = line.context.label;
    this.#line = line;
    this.#place = new Place(line, this);
    this.onTurn();
  }

  callers(): number {
    return 1;
  }

  onRefused(): void {}

  onTurn(): void {
    if (this.#state === 'looking') this.#state = 'looking again';
    if (this.#state !== 'idle') return;
    this.#state = 'looking';
    this.#timer?.cancel();
    inspect(this.#line.context, this.keys[0] as string).then(
      (status) => this.#onStatus(status),
      (error) => {
        this.failure = { error };
        this.onChange();
      },
    );
  }

  end(): void {
    if (this.#state === 'ended') return;
    this.#state = 'ended';
    this.#timer?.cancel();
    this.#place.end();
    this.onChange();
  }

  #onStatus(status: KeyStatus): void {
    if (this.#state === 'ended') return;
    const { clock } = this.#line.context.quorum;
    const now = clock.nowMs();
    this.#unsettledSince = isUnsettled(status) ? (this.#unsettledSince ?? now) : undefined;
    const isSettling = this.#unsettledSince !== undefined && now - this.#unsettledSince < SETTLE_MS;
    if (!isSettling) {
      this.latest = status;
      this.onChange();
    }

    const isOwed = this.#state === 'looking again';
    this.#state = 'idle';
    if (isOwed) {
      this.onTurn();
      return;
    }
    // Nothing is published when a lease expires.
    const leases =
      status.state === 'held' ? status.holders.map(({ remainingMs }) => remainingMs + RETRY_MS) : [];
    this.#timer = clock.after(isSettling ? RETRY_MS : Math.min(REFRESH_MS, ...leases), () => this.onTurn());
  }
}

/** The key's status now, and then after each change of holder. It ends when `signal` aborts or the locker closes. */
export async function* watch(
  line: Line,
  key: string,
  signal: AbortSignal | undefined,
): AsyncGenerator<KeyStatus, void> {
  const signals = [line.context.closing, ...(signal ? [signal] : [])];
  const hasEnded = () => signals.some(({ aborted }) => aborted);
  if (hasEnded()) return;
  const watcher = new Watcher(line, key);
  const stops = signals.map((one) => onAbort(one, () => watcher.end()));
  try {
    for (let seen: string | undefined; !hasEnded();) {
      if (watcher.failure) throw watcher.failure.error;
      if (watcher.latest && holdersOf(watcher.latest) !== seen) {
        seen = holdersOf(watcher.latest);
        yield watcher.latest;
      } else {
        await new Promise<void>((resolve) => {
          watcher.onChange = resolve;
        });
      }
    }
  } finally {
    for (const stop of stops) stop();
    watcher.end();
  }
}
