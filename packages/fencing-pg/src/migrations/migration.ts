/** One step from a version of the stored schema to the next. */
export interface Migration {
  /** Its statements, in order. They run inside a PL/pgSQL block. */
  readonly files: readonly string[];
  /** The routines that it adds to what `grantTo` grants. */
  readonly applicationRoutines: readonly string[];
  /** For each older routine, the new ones that everybody who may call it is granted. */
  readonly heirs: Readonly<Record<string, readonly string[]>>;
}
