import { type Clock, waitAtMost } from '../../time/clock.ts';
import { newLockerId } from '../../values/owner.ts';
import type { NodeReport } from '../node-store.ts';
import { type Driver, MISMATCH } from './driver.ts';
import type { NodeClock } from './node-clock.ts';
import type { KeyNames } from './own-keys.ts';
import { PROBE_SCRIPT } from './scripts.ts';

/** How long a report waits for each master of a Cluster. One that is slower is in a later report. */
const MASTERS_MS = 400;

/** Each kind of call gives some of these. */
interface Reply {
  serverId: string;
  process?: string;
  mark?: string;
  timeUs: string;
  hasInfo: boolean;
  hasTime: boolean;
  isClustered: boolean;
  texts: string[];
}

/** Runs `lua/probe.lua`, and learns from it what kind of server this is. */
export class Prober {
  /** Whether a script's keys must share a slot, as in a Cluster and behind some single endpoints. */
  hasSlots: boolean;
  scriptsHaveTime = true;
  scriptsHaveInfo = true;
  readonly #driver: Driver;
  readonly #names: KeyNames;
  readonly #clock: Clock;
  readonly #nodeClock: NodeClock;
  readonly #masters = new Set<string>();
  readonly #askedSlots = new Set<number>();
  #clientHasInfo = true;

  constructor(driver: Driver, names: KeyNames, clock: Clock, nodeClock: NodeClock) {
    this.#driver = driver;
    this.#names = names;
    this.#clock = clock;
    this.#nodeClock = nodeClock;
    this.hasSlots = driver.topology === 'cluster';
  }

  /** A batch has reached this master, so the next report lists it. */
  meet(process: string | undefined): void {
    if (process) this.#masters.add(process);
  }

  async report(change?: { from: string | null; to: string }): Promise<NodeReport> {
    const isCluster = this.#driver.topology === 'cluster';
    // A Cluster client knows its masters only once it has connected, which its first call makes it do.
    if (isCluster && !this.#driver.isReady()) await this.#askProcess(this.#names.mark);
    if (isCluster && !change) await this.#meetMasters();
    const info = this.scriptsHaveInfo || isCluster ? '' : await this.#fetchInfo();

    const { mark, scratch, identityClock } = this.#names;
    const args = [String(Math.floor(this.#nodeClock.nowMs)), info, change?.to ?? '', change?.from ?? ''];
    const sentAt = this.#clock.nowMs();
    const reply = await this.#run('mark', [mark, scratch, identityClock], args);

    const hasJustLostInfo = this.scriptsHaveInfo && !reply.hasInfo;
    this.scriptsHaveInfo = reply.hasInfo;
    this.scriptsHaveTime = reply.hasTime;
    if (hasJustLostInfo && !isCluster) return this.report(change);
    const timeMs = Number(reply.timeUs) / 1000;
    this.#nodeClock.observe(timeMs, sentAt);
    return {
      serverId: reply.serverId,
      process: isCluster ? undefined : reply.process,
      masters: isCluster && reply.hasInfo ? [...this.#masters] : undefined,
      mark: reply.mark ?? null,
      timeMs: Math.floor(timeMs),
      isLoneMember: reply.isClustered && reply.hasInfo && !isCluster,
    };
  }

  async register(name: string, text: string | null, lifeMs: number): Promise<string[]> {
    const args = [String(Math.floor(this.#nodeClock.nowMs)), name, text ?? '', String(lifeMs)];
    // An empty Lua table becomes an object.
    return Object.values((await this.#run('register', [this.#names.register], args)).texts);
  }

  /**
   * The first key is a batch's first. A proxy that routes by it thus sends both to one server, and an
   * endpoint that demands one slot says so here, before any lock is asked for.
   */
  async #run(what: string, keys: string[], args: string[]): Promise<Reply> {
    const first = this.hasSlots ? this.#names.scratch : this.#names.whole.counters;
    try {
      return await this.#call([first, ...keys], [what, ...args]);
    } catch (error) {
      if (first === this.#names.scratch || !String(Object(error).message).includes('CROSSSLOT')) throw error;
      this.hasSlots = true;
      return this.#run(what, keys, args);
    }
  }

  async #meetMasters(): Promise<void> {
    const slots = this.#names.haveOneSlot ? [this.#names.slotOf('')] : this.#driver.masterSlots();
    const asks = slots
      .filter((slot) => !this.#askedSlots.has(slot))
      .map(async (slot) => {
        this.#askedSlots.add(slot);
        await this.#askProcess(this.#names.in(slot).counters).finally(() => this.#askedSlots.delete(slot));
      });
    await waitAtMost(this.#clock, MASTERS_MS, Promise.allSettled(asks));
  }

  async #askProcess(key: string): Promise<void> {
    this.meet((await this.#call([key], ['process'])).process);
  }

  async #call(keys: string[], args: string[]): Promise<Reply> {
    const nonce = newLockerId();
    const text = String(await this.#driver.eval(PROBE_SCRIPT, keys, [...args, nonce]));
    if (text.includes(nonce)) return JSON.parse(text);
    this.#driver.replace();
    throw new Error(MISMATCH);
  }

  /** Some hosts forbid INFO only inside scripts. */
  async #fetchInfo(): Promise<string> {
    if (!this.#clientHasInfo) return '';
    try {
      return (await Promise.all(['server', 'replication'].map((part) => this.#driver.info(part)))).join('');
    } catch (error) {
      // Any other failure says nothing about INFO, and a report without the process could hide a restart.
      if (!/^(NOPERM|ERR)/.test(Object(error).message)) throw error;
      this.#clientHasInfo = false;
      return '';
    }
  }
}
