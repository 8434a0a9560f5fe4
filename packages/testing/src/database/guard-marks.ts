// A guard leaves marks in settings that last for its transaction, and protected tables look for them. A savepoint
// inherits such settings and hands its own on, so one that stands for a transaction must swap them.

const NAMES = ['guard_count', 'guarded', ...Array.from({ length: 16 }, (_, n) => `guarded_${n}`)];
const EACH_NAME = `from unnest('{${NAMES.join()}}'::text[]) as name`;
const MARK = "'fencing.' || name";

const kept = (depth: number) => `'test_kit.' || name || '_at_${depth}'`;
const copy = (from: string, to: string) =>
  `set_config(${to}, coalesce(current_setting(${from}, true), ''), true)`;

/** SQL that puts aside the marks of the transaction at this depth, and leaves none. */
export const putMarksAside = (depth: number): string =>
  `select ${copy(MARK, kept(depth))}, set_config(${MARK}, '', true) ${EACH_NAME}`;

/** SQL that brings them back. */
export const restoreMarks = (depth: number): string => `select ${copy(kept(depth), MARK)} ${EACH_NAME}`;
