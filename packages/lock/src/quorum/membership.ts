import { InvalidArgumentError, sameServerError } from '../errors.ts';
import type { Timer } from '../time/clock.ts';
import { cohortToFound, type Mark } from './mark.ts';
import { Member, type Reading } from './member.ts';
import { NodeLists } from './node-lists.ts';
import type { Quorum } from './quorum.ts';

/** How long the first node to answer waits for the rest, so that the very first call reports a double. */
const GATHER_MS = 50;
const RETRY_MS = 250;

export interface MembershipSettings {
  readonly recoveryMs: number;
  readonly label: string;
}

/** Lets each node vote once it is known to be a server of its own, and whether it has forgotten. */
export class Membership {
  /** The configuration error that was found, if any. */
  error: InvalidArgumentError | undefined;
  /** Counts the times that a node has forgotten or recovered, or a lock was broken. */
  changes = 0;
  readonly members: readonly Member[];
  readonly #quorum: Quorum;
  readonly #lists: NodeLists;
  readonly #listeners: (() => void)[] = [];
  /** For each node that is being read, the latest read. */
  readonly #reading = new Map<Member, Promise<unknown>>();
  /** The nodes that have neither answered nor failed yet. */
  readonly #unheard: Set<Member>;
  readonly #timers = new Set<Timer>();
  readonly #retrying = new Set<Member>();
  /** Until the first is over no node votes, and until the second no blank one does. */
  #startUp: 'not begun' | 'gathering' | 'founding' | 'over' = 'not begun';
  #isFounding = false;
  #isClosed = false;

  constructor(quorum: Quorum, { recoveryMs, label }: MembershipSettings) {
    this.#quorum = quorum;
    this.members = quorum.stores.map((store, index) => new Member(index, store, recoveryMs));
    this.#unheard = new Set(this.members);
    this.#lists = new NodeLists(this.members, quorum.clock, label);
    for (const member of this.members) {
      const onDoubt = () => {
        member.doubt();
        this.#read(member);
      };
      member.store.open(member.index, { onDoubt, requestFlush: quorum.requestFlush });
    }
    for (const member of this.members) this.#read(member);
    // A node that is silent from the start leaves time to report the others' recovery as the cause.
    this.#after(quorum.timeoutMs * 0.8, () => this.#endStartUp());
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Reads the marks again. A flush or a forced release does not otherwise show to a locker that sends nothing. */
  poll(): void {
    for (const member of this.members) if (member.reading && !this.#reading.has(member)) this.#read(member);
  }

  /** Tells every locker, through the marks, that a lock has been broken. */
  async announceBreak(): Promise<void> {
    const count = (mark: Mark) => ({ ...mark, breaks: (mark.breaks ?? 0) + 1 });
    const reads = this.members.filter(({ reading }) => reading).map((member) => this.#read(member, count));
    await this.#quorum.pauses.wait(this.#quorum.timeoutMs, Promise.all(reads));
  }

  close(): void {
    this.#isClosed = true;
    this.#lists.close();
    for (const timer of this.#timers) timer.cancel();
    for (const member of this.members) member.doubt();
  }

  /** Resolves to whether the node was read. Never rejects. */
  #read(member: Member, change?: (mark: Mark) => Mark): Promise<boolean> {
    if (this.#isClosed || this.error) return Promise.resolve(false);
    const read: Promise<boolean> = member.read(change).then(
      (report) => {
        if (this.#reading.get(member) === read) this.#reading.delete(member);
        if (report?.isLoneMember) this.error ??= loneMemberError(member.index);
        if (report) this.#onHeard(member);
        return report !== undefined;
      },
      () => {
        // A read that a newer one has replaced says nothing about the node.
        if (this.#reading.get(member) !== read) return false;
        this.#reading.delete(member);
        this.#retry(member);
        this.#onHeard(member);
        return false;
      },
    );
    this.#reading.set(member, read);
    return read;
  }

  #retry(member: Member): void {
    if (this.#retrying.has(member)) return;
    this.#retrying.add(member);
    this.#after(RETRY_MS, () => {
      this.#retrying.delete(member);
      if (!member.reading && !this.#reading.has(member)) this.#read(member);
    });
  }

  #onHeard(member: Member): void {
    this.#unheard.delete(member);
    this.error ??= this.#findDouble();
    if (this.#unheard.size === 0) this.#startUp = 'over';
    else if (this.#startUp === 'not begun') {
      this.#startUp = 'gathering';
      this.#after(GATHER_MS, () => {
        if (this.#startUp === 'gathering') this.#startUp = 'founding';
        this.#decide();
      });
    }
    this.#decide();
  }

  #endStartUp(): void {
    this.#startUp = 'over';
    this.#decide();
  }

  #findDouble(): InvalidArgumentError | undefined {
    const ids = this.members.map(({ reading }) => reading?.report.serverId);
    const index = ids.findIndex((id, at) => id !== undefined && ids.indexOf(id) < at);
    return index < 0 ? undefined : sameServerError(ids.indexOf(ids[index]), index);
  }

  #decide(): void {
    if (this.#isClosed) return;
    if (this.error) {
      for (const { store } of this.members) store.refuse(this.error);
      return;
    }
    const cohort = this.#cohort();
    if (cohort && !this.#isFounding) this.#found(cohort);
    if (this.#startUp === 'not begun' || this.#startUp === 'gathering') return;

    // A blank node that is admitted now would answer that it is recovering, just before it is founded.
    const holdsBlank = this.#isFounding || this.#startUp === 'founding';
    const due = this.members.filter(({ reading, admitted }) => {
      return reading && reading !== admitted && !(holdsBlank && reading.mark.state === 'blank');
    });
    if (due.length === 0) return;
    this.#lists.update();
    if (!due.map((member) => member.admit()).includes(true)) return;
    this.changes++;
    for (const listener of this.#listeners) listener();
  }

  #cohort(): string | undefined {
    const readings = this.members.map(({ reading }) => reading);
    return readings.includes(undefined) ? undefined : cohortToFound(readings as Reading[]);
  }

  async #found(cohort: string): Promise<void> {
    this.#isFounding = true;
    const { pauses, timeoutMs } = this.#quorum;
    const first = this.members.map(({ reading }) => reading as Reading);
    // A second look at all of them. The first may be so old that one node has since been in use.
    let looked = 0;
    const looks = this.members.map(async (member) => (await this.#read(member)) && looked++);
    await pauses.wait(timeoutMs / 2, Promise.all(looks));
    if (looked === this.members.length && this.#cohort() === cohort) {
      const found = (mark: Mark, index: number): Mark =>
        mark.id === first[index]?.mark.id && mark.state === 'blank'
          ? { ...mark, state: 'founded', cohort }
          : mark;
      const writes = this.members.map((member) => this.#read(member, (mark) => found(mark, member.index)));
      await pauses.wait(timeoutMs / 2, Promise.all(writes));
    }
    this.#isFounding = false;
    // If it has failed, the nodes vote as they are, and the next reading tries again.
    if (this.#cohort()) this.#after(RETRY_MS, () => this.poll());
    else this.#decide();
  }

  #after(delayMs: number, callback: () => void): void {
    if (this.#isClosed) return;
    const onTime = () => {
      this.#timers.delete(timer);
      callback();
    };
    const timer = this.#quorum.clock.after(delayMs, onTime, 'background');
    this.#timers.add(timer);
  }
}

const loneMemberError = (index: number): InvalidArgumentError =>
  new InvalidArgumentError(
    `nodes[${index}]`,
    'is a member of a Redis Cluster; name the Cluster once, as redis+cluster://host:port or with a Cluster client',
  );
