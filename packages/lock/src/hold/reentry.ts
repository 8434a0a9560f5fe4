import { AsyncLocalStorage } from 'node:async_hooks';
import { describeKeys, InvalidArgumentError } from '../errors.ts';
import type { Access } from '../values/options.ts';
import type { Hold } from './hold.ts';
import { Section } from './section.ts';
import type { Token } from './token.ts';

/** Knows which sections a call is inside. Only a re-entrant locker has one. */
export class Reentry {
  readonly #storage = new AsyncLocalStorage<Section>();

  async run<T>(hold: Hold, work: (token: Token) => T | PromiseLike<T>): Promise<T> {
    const section = new Section(hold, this.#innermost(this.#storage.getStore()));
    try {
      return await this.#storage.run(section, work, hold.token);
    } finally {
      await section.close();
    }
  }

  /** The innermost section around this call that holds any of the keys. */
  holding(keys: readonly string[]): Section | undefined {
    let section = this.#innermost(this.#storage.getStore());
    while (section && !keys.some((key) => section?.hold.token.keys.includes(key))) {
      section = this.#innermost(section.parent);
    }
    return section;
  }

  /** The section whose token a call gets, if there is one. Throws if the call could only wait for itself. */
  toEnter(keys: readonly string[], access: Access): Section | undefined {
    const section = this.holding(keys);
    if (section) checkCovers(section.hold.token, keys, access);
    return section;
  }

  #innermost(from: Section | undefined): Section | undefined {
    let section = from;
    while (section && !section.isOpen) section = section.parent;
    return section;
  }
}

function checkCovers(token: Token, keys: readonly string[], { kind, limit, weight }: Access): void {
  const missing = keys.filter((key) => !token.keys.includes(key));
  if (missing.length > 0) {
    const problem = `are only partly held by the enclosing section, which lacks ${describeKeys(missing)}; lock them all in the outer call`;
    throw new InvalidArgumentError('keys', problem);
  }
  if (token.mode === 'exclusive') return;
  if (kind === 'exclusive') {
    const problem = `cannot be upgraded to exclusive inside a shared section for ${describeKeys(keys)}; make the outer call exclusive`;
    throw new InvalidArgumentError('mode', problem);
  }
  if ((token.permits ?? []).filter((permit) => permit < limit).length < weight) {
    throw new InvalidArgumentError('limit', 'asks for permits that the enclosing section does not hold');
  }
}
