export interface Entry<T> {
  readonly item: T;
  previous: Entry<T> | undefined;
  next: Entry<T> | undefined;
}

/**
 * Items in order of arrival, any of which can leave at no cost. A `Set` would do the same, but with
 * this many items coming and going it keeps former ones reachable, which slows garbage collection.
 */
export class LinkedList<T> {
  size = 0;
  first: Entry<T> | undefined;
  #last: Entry<T> | undefined;

  add(item: T): Entry<T> {
    const entry: Entry<T> = { item, previous: this.#last, next: undefined };
    if (this.#last) this.#last.next = entry;
    else this.first = entry;
    this.#last = entry;
    this.size++;
    return entry;
  }

  /** Each entry must be removed only once. */
  remove(entry: Entry<T>): void {
    const { previous, next } = entry;
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
    entry.previous = undefined;
    entry.next = undefined;
    this.size--;
  }

  /** A copy, so that items may leave during a loop over it. */
  items(): T[] {
    const items: T[] = [];
    for (let entry = this.first; entry; entry = entry.next) items.push(entry.item);
    return items;
  }
}
