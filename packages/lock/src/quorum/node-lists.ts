import { createHash } from 'node:crypto';
import { nodeMismatches } from '../diagnostics.ts';
import type { Clock, Timer } from '../time/clock.ts';
import type { Member } from './member.ts';
import { majorityOf } from './tally.ts';

const REPEAT_MS = 5000;
const LIFE_MS = 3 * REPEAT_MS;

/** A node in a locker's list. `id` is null until the locker has reached it. */
export interface ListedNode {
  readonly address: string;
  readonly id: string | null;
}

/** Whether a majority of one list can miss a majority of the other, so that two lockers hold one key. */
export function canBothHold(ours: readonly ListedNode[], theirs: readonly ListedNode[]): boolean {
  const isSame = (a: ListedNode, b: ListedNode) =>
    a.address === b.address || (a.id !== null && a.id === b.id);
  const onlyOurs = ours.filter((node) => !theirs.some((other) => isSame(node, other)));
  const onlyTheirs = theirs.filter((node) => !ours.some((other) => isSame(node, other)));
  // A node that one of them has not reached may be any of the other's, under another address.
  const unreached = [...onlyOurs, ...onlyTheirs].filter(({ id }) => id === null).length;
  const shared = ours.length - onlyOurs.length + Math.min(unreached, onlyOurs.length, onlyTheirs.length);
  const neededOfShared = ({ length }: readonly ListedNode[]) =>
    Math.max(0, majorityOf(length) - (length - shared));
  return neededOfShared(ours) + neededOfShared(theirs) <= shared;
}

/** Leaves this locker's list of nodes on each of them, and reports the other lists there that are unsafe beside it. */
export class NodeLists {
  readonly #members: readonly Member[];
  readonly #clock: Clock;
  readonly #label: string;
  /** Lockers with the same addresses share one entry, so a node keeps few however many lockers there are. */
  readonly #name: string;
  readonly #reported = new Set<string>();
  #text: string | undefined;
  #timer: Timer | undefined;

  constructor(members: readonly Member[], clock: Clock, label: string) {
    this.#members = members;
    this.#clock = clock;
    this.#label = label;
    const addresses = members.map(({ store }) => store.address).sort();
    this.#name = createHash('sha256').update(addresses.join('\n')).digest('base64url').slice(0, 12);
  }

  /** Registers the list at once if it has changed. */
  update(): void {
    if (JSON.stringify(this.#entry()) !== this.#text) this.#register();
  }

  close(): void {
    this.#timer?.cancel();
    this.#tell(null);
  }

  #entry(): { nodes: ListedNode[]; label: string } {
    const nodes = this.#members.map(({ store, reading, admitted }) => ({
      address: store.address,
      id: (reading ?? admitted)?.report.serverId ?? null,
    }));
    return { nodes, label: this.#label };
  }

  #register(): void {
    this.#timer?.cancel();
    this.#timer = this.#clock.after(REPEAT_MS, () => this.#register(), 'background');
    this.#text = JSON.stringify(this.#entry());
    this.#tell(this.#text);
  }

  #tell(text: string | null): void {
    for (const { store, reading } of this.#members) {
      if (!reading) continue;
      // The next round tries again, and a node's failure is reported by the calls that need it.
      store
        .register(this.#name, text, LIFE_MS)
        .then((texts) => text !== null && texts.forEach(this.#compare, this))
        .catch(() => {});
    }
  }

  #compare(text: string): void {
    const { nodes, label }: { nodes: ListedNode[]; label: string } = JSON.parse(text);
    const ours = this.#entry().nodes;
    const theirs = nodes.map(({ address }) => address);
    if (this.#reported.has(theirs.join()) || !canBothHold(ours, nodes)) return;
    this.#reported.add(theirs.join());
    nodeMismatches.publish({ ours: ours.map(({ address }) => address), theirs, label });
  }
}
