import { isDeepStrictEqual } from 'node:util';
import type { Admission, NodeReport, NodeStore } from '../store/node-store.ts';
import { admissionFor, dueMark, type Mark, readMark } from './mark.ts';

/** One node as this locker last saw it. */
export interface Reading {
  readonly report: NodeReport;
  readonly mark: Mark;
  readonly timeMs: number;
}

/** Other lockers may be changing the mark too, but each change settles something for good. */
const MAX_WRITES = 20;

/** Reads one node's mark, and keeps it as it should be. */
export class Member {
  readonly index: number;
  readonly store: NodeStore;
  /** Undefined while the node is in doubt. */
  reading: Reading | undefined;
  /** What the node was last admitted with. */
  admitted: Reading | undefined;
  readonly #recoveryMs: number;
  #admission: Admission | undefined;
  #knownId: string | undefined;
  #doubts = 0;

  constructor(index: number, store: NodeStore, recoveryMs: number) {
    this.index = index;
    this.store = store;
    this.#recoveryMs = recoveryMs;
  }

  /** What has been read, or is being read, no longer counts. */
  doubt(): void {
    this.reading = undefined;
    this.#doubts++;
  }

  /**
   * Reads the mark, and writes it if it is not as it should be or if `change` changes it. Resolves to the
   * node's last report, or to undefined if the node came into doubt meanwhile.
   */
  async read(change: (mark: Mark) => Mark = (mark) => mark): Promise<NodeReport | undefined> {
    const doubts = this.#doubts;
    let report = await this.store.probe();
    let isChanged = false;
    for (let writes = 0; doubts === this.#doubts; writes++) {
      if (report.isLoneMember) return report;
      const due = dueMark(report, this.#knownId, this.#recoveryMs);
      const text: string = JSON.stringify(isChanged ? due : change(due));
      if (text === report.mark) {
        const mark = readMark(text) as Mark;
        this.#knownId = mark.id;
        this.reading = { report, mark, timeMs: report.timeMs };
        return report;
      }
      if (writes === MAX_WRITES) throw new Error("the node's mark keeps changing");
      report = await this.store.probe({ from: report.mark, to: text });
      isChanged ||= report.mark === text;
    }
    return undefined;
  }

  /**
   * Lets the node vote as it was last read. Returns whether it is not as it was admitted before. The end of a
   * recovery counts too: until then, a reclaim can displace a lease that was forced out, and tells nobody.
   */
  admit(): boolean {
    const reading = this.reading as Reading;
    const before = this.#admission;
    this.admitted = reading;
    this.#admission = admissionFor(reading.mark, reading.report);
    this.store.admit(this.#admission);
    return before !== undefined && !isDeepStrictEqual(before, this.#admission);
  }
}
