// Which fenced transactions a call is made from.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Section } from './section.ts';

const storage = new AsyncLocalStorage<readonly Section[]>();
const NONE: readonly Section[] = [];

/** The sections whose work led to this call and has not ended, outermost first. */
export function enclosingSections(): readonly Section[] {
  return storage.getStore()?.filter(({ isOpen }) => isOpen) ?? NONE;
}

/** Runs a section's work, so that the calls it makes can find the section. */
export function enclose<T>(section: Section, work: () => T): T {
  return storage.run([...enclosingSections(), section], work);
}
