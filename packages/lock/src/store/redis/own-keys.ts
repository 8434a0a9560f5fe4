import slotOf from 'cluster-key-slot';

// The names of the library's own keys. No user's key has a NUL, so none can collide with these.

/** The keys that a batch needs. Where a script's keys must share a slot, each slot has its own. */
export interface OwnKeys {
  readonly counters: string;
  readonly line: string;
  readonly lockers: string;
  readonly clock: string;
  /** With a lock's key after it, this names that lock's shares. */
  readonly sharesStem: string;
}

export class KeyNames {
  /** These exist once on a node. The hash tag leads all clients to one master, whatever their `keyPrefix`. */
  readonly mark: string;
  readonly scratch: string;
  readonly register: string;
  readonly identityClock: string;
  /** A batch's keys on a node that has no slots. */
  readonly whole: OwnKeys;
  readonly #prefix: string;
  readonly #keyPrefix: string;
  readonly #suffixes = new Map<number, number>();
  #nextSuffix = 0;

  /** `keyPrefix` is what the client itself puts before every key. */
  constructor(prefix: string, keyPrefix: string) {
    this.#prefix = prefix;
    this.#keyPrefix = keyPrefix;
    this.scratch = `${prefix}\0{identity}`;
    this.mark = `${this.scratch}mark`;
    this.register = `${this.scratch}lists`;
    this.identityClock = `${this.scratch}clock`;
    this.whole = { ...this.#named(`${prefix}\0counters`, ''), clock: this.identityClock };
  }

  slotOf(key: string): number {
    return slotOf(this.#keyPrefix + this.#prefix + key);
  }

  /** Whether the prefixes have a hash tag, which puts every key in one slot. */
  get haveOneSlot(): boolean {
    return this.slotOf('a') === this.slotOf('b');
  }

  in(slot: number): OwnKeys {
    const counters = this.#countersIn(slot);
    // The others take the counters' whole name as their hash tag, which puts them beside it.
    return this.#named(counters, `{${this.#keyPrefix}${counters}}`);
  }

  #named(counters: string, tag: string): OwnKeys {
    const name = (stem: string) => `${this.#prefix}\0${stem}${tag}`;
    return {
      counters,
      line: name('places'),
      lockers: name('lockers'),
      clock: name('clock'),
      sharesStem: `${name('shares')}:`,
    };
  }

  /** The name with the lowest base-36 suffix that hashes to the slot. */
  #countersIn(slot: number): string {
    const name = (suffix: number) => `${this.#prefix}\0counters:${suffix.toString(36)}`;
    for (; !this.#suffixes.has(slot); this.#nextSuffix++) {
      const found = slotOf(this.#keyPrefix + name(this.#nextSuffix));
      if (!this.#suffixes.has(found)) this.#suffixes.set(found, this.#nextSuffix);
    }
    return name(this.#suffixes.get(slot) as number);
  }
}
