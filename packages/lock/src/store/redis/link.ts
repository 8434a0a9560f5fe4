import { randomBytes } from 'node:crypto';
import type { Clock } from '../../time/clock.ts';
import type { Command } from '../command.ts';
import type { Admission } from '../node-store.ts';
import { type Decoded, decode, type Encoder } from './codec.ts';
import { type Driver, MISMATCH } from './driver.ts';
import { Health } from './health.ts';
import { MarkCheck } from './mark-check.ts';
import { NodeClock } from './node-clock.ts';
import { KeyNames, type OwnKeys } from './own-keys.ts';
import { Prober } from './prober.ts';
import { BATCH_SCRIPT, BATCH_SHA } from './scripts.ts';

export interface LinkSettings {
  readonly prefix: string;
  readonly timeoutMs: number;
  /** How many counters one server keeps, and how many one slot does. */
  readonly counterCap: { readonly server: number; readonly slot: number };
  readonly clock: Clock;
  readonly encoder: Encoder;
}

export interface BatchListener {
  onReply(reply: Decoded): void;
  /** The node has run nothing, or nothing that can be trusted. */
  onRepeat(): void;
  onError(error: Error): void;
}

/** A stretch of time in which one admission held, on one connection. */
interface Term {
  readonly admission: Admission;
  /** The fields of a batch's header that follow from the admission. */
  readonly fields: string;
  /** Whether the node, or any master of it, was in recovery when it was admitted. */
  readonly hasRecovery: boolean;
}

const NO_CONDITIONS = ['', 0, ''].join('\0');

/** The batch calls to one node. A reply counts only if it is sure to come from the process that was admitted. */
export class Link {
  readonly driver: Driver;
  readonly names: KeyNames;
  readonly nodeClock: NodeClock;
  readonly prober: Prober;
  readonly health: Health;
  readonly #settings: LinkSettings;
  readonly #markCheck: MarkCheck;
  readonly #onDoubt: () => void;
  #term: Term | undefined;
  #lastTerm: Term | undefined;
  /** Replies that came while the node was in doubt. */
  #withheld: (() => void)[] = [];
  #isScriptLoaded = false;
  /** It starts where neither another locker on the same client nor the application's own replies will be. */
  #serial = 2 ** 32 + randomBytes(5).readUIntBE(0, 5);

  constructor(driver: Driver, settings: LinkSettings, onDoubt: () => void) {
    this.driver = driver;
    this.names = new KeyNames(settings.prefix, driver.keyPrefix);
    this.nodeClock = new NodeClock(settings.clock);
    this.prober = new Prober(driver, this.names, settings.clock, this.nodeClock);
    this.health = new Health(driver.address, settings.clock);
    this.#settings = settings;
    this.#markCheck = new MarkCheck(driver, this.names.mark, settings.clock);
    this.#onDoubt = onDoubt;
  }

  get isAdmitted(): boolean {
    return this.#term !== undefined;
  }

  get isReady(): boolean {
    return this.isAdmitted && this.driver.isReady();
  }

  admit(admission: Admission): void {
    const fields = this.#fieldsFor(admission);
    const last = this.#lastTerm;
    const isSame = last?.admission.mark === admission.mark && last.fields === fields;
    const hasRecovery = [admission.recoveryEndsAtMs, ...Object.values(admission.masters)].some(
      (ms) => ms > 0,
    );
    this.#term = isSame ? last : { admission, fields, hasRecovery };
    this.#lastTerm = this.#term;
    this.#markCheck.resume();
    for (const deliver of this.#withheld.splice(0)) deliver();
  }

  /** The connection is new, or the node has changed. */
  doubt(): void {
    this.#term = undefined;
    this.#onDoubt();
  }

  /** Sends clean-ups whose reply nobody will hear. They only remove what is ours, so any process may run them. */
  runUnheard(cleanUps: readonly Command[], node: number, own: OwnKeys): void {
    const { keys, args } = this.#prepare(cleanUps, node, own, undefined);
    // There may be no second try, so the script goes with them.
    this.driver.eval(BATCH_SCRIPT, keys, args).catch(() => {});
  }

  run(batch: readonly Command[], node: number, own: OwnKeys, listener: BatchListener): void {
    const term = this.#term as Term;
    // Clean-ups come first in a batch, and run whatever has become of the node.
    const isAllCleanUps = batch.at(-1)?.operation.isCleanUp;
    const { keys, args, serial, sentAt } = this.#prepare(batch, node, own, isAllCleanUps ? undefined : term);
    const call = this.#isScriptLoaded
      ? this.driver.evalSha(BATCH_SHA, keys, args)
      : this.driver.eval(BATCH_SCRIPT, keys, args);
    const onReply = (reply: unknown) => this.#onReply(decode(reply, serial), term, sentAt, listener);
    const onError = (error: unknown) => this.#onError(error, term, listener);
    if (!this.prober.hasSlots || isAllCleanUps) {
      call.then(onReply, onError);
      return;
    }
    Promise.all([call, this.#markCheck.afterThisTick()]).then(([reply, mark]) => {
      if (mark === undefined || mark.includes(term.admission.markId)) return onReply(reply);
      if (term === this.#term) this.doubt();
      listener.onRepeat();
    }, onError);
  }

  /** After a failover, the address leads to the promoted replica, and this connection does not. */
  leaveIfDemoted(error: unknown): void {
    if (String(Object(error).message).includes('READONLY')) this.driver.replace();
  }

  /** Without a term, the call has no conditions. */
  #prepare(batch: readonly Command[], node: number, own: OwnKeys, term: Term | undefined) {
    const { clock, encoder, timeoutMs, counterCap } = this.#settings;
    const { hasSlots, scriptsHaveTime } = this.prober;
    const { keys: commandKeys, groups } = encoder.encode(batch, own, term?.hasRecovery ? node : undefined);
    const keys = [own.counters, own.line, own.lockers];
    if (term && !hasSlots) keys.push(this.names.mark);
    if (!scriptsHaveTime) keys.push(own.clock);
    const ownCount = keys.length;
    for (const key of commandKeys) keys.push(key);

    const sentAt = clock.nowMs();
    const nodeTimeMs = Math.ceil(sentAt + this.nodeClock.offsetMs);
    const serial = ++this.#serial;
    const notAfterMs = term ? nodeTimeMs + timeoutMs : '';
    const cap = hasSlots ? counterCap.slot : counterCap.server;
    const header = `${serial}\0${notAfterMs}\0${ownCount}\0${keys.length}\0${cap}\0${scriptsHaveTime ? '' : nodeTimeMs}`;
    return { keys, args: [`${header}\0${term?.fields ?? NO_CONDITIONS}\0`, ...groups], serial, sentAt };
  }

  #fieldsFor({ mark, process, recoveryEndsAtMs, masters }: Admission): string {
    // These clients move to another process by themselves, and do not always say so.
    const isChecked = this.driver.topology !== 'server' && this.prober.scriptsHaveInfo;
    const known = process === undefined ? masters : { [process]: recoveryEndsAtMs };
    const list = Object.entries(isChecked ? known : {}).map(([name, endsAtMs]) => `;${name}=${endsAtMs}`);
    return [this.prober.hasSlots ? '' : mark, recoveryEndsAtMs, list.join('')].join('\0');
  }

  #onReply(decoded: Decoded | undefined, term: Term, sentAt: number, listener: BatchListener): void {
    if (!decoded) {
      this.driver.replace();
      listener.onError(this.health.failed(new Error(MISMATCH)));
      return;
    }
    // A client may repeat a call on its next connection, which may lead to a server that has restarted.
    if (!this.#term) return void this.#withheld.push(() => this.#onReply(decoded, term, sentAt, listener));
    if (this.#term.admission.process !== term.admission.process) {
      listener.onRepeat();
      return;
    }

    this.#isScriptLoaded = true;
    if (decoded.nodeTimeMs !== undefined) this.nodeClock.observe(decoded.nodeTimeMs, sentAt);
    if (decoded.error) {
      this.health.refusedWrite(decoded.error);
      this.leaveIfDemoted(decoded.error);
    } else this.health.answered();

    const change = decoded.answers.find((answer) => answer?.type === 'changed');
    if (change?.process) this.prober.meet(change.process);
    if (change && term === this.#term) this.doubt();
    listener.onReply(decoded);
  }

  #onError(error: unknown, term: Term, listener: BatchListener): void {
    if (!String(Object(error).message).startsWith('NOSCRIPT')) {
      this.leaveIfDemoted(error);
      listener.onError(this.health.failed(error));
      return;
    }
    // A restart is the usual cause, and behind a proxy it may be the only sign of one.
    if (this.#isScriptLoaded && term === this.#term && this.driver.topology !== 'cluster') this.doubt();
    this.#isScriptLoaded = false;
    listener.onRepeat();
  }
}
