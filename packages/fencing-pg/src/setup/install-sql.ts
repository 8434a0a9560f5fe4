import { createHash } from 'node:crypto';
import pg from 'pg';
import { checkIdentifier, checkOptions, invalid } from '../arguments.ts';
import { MIGRATIONS } from '../migrations/index.ts';
import install from '../migrations/install.sql.generated.ts';
import { OTHER_ENGINES } from './engine.ts';

/** The version of the stored schema that this release installs. */
export const SCHEMA_VERSION: number = MIGRATIONS.length;
export const DEFAULT_SCHEMA = 'fencing';

/** For routines that use the fence's tables: one plan, by index, whatever size a table had at first. */
const AS_OWNER = `security definer set search_path = pg_catalog, pg_temp
set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off set jit = off`;
const CREATED_OBJECT = /^create (function|procedure|table|type) @schema@\.(\w+)/gm;

/** Where the fence goes, and who may use it. */
export interface InstallOptions {
  /** Default: `fencing`. */
  schema?: string;
  /** Roles that may claim, guard and prune. The role that installs always may. */
  grantTo?: string | readonly string[];
}

/** One idempotent SQL statement that installs the fence or upgrades it, for a migration tool. */
export function installSql(options: InstallOptions = {}): string {
  checkOptions('options', options, ['schema', 'grantTo']);
  const { schema = DEFAULT_SCHEMA, grantTo = [] } = options;
  checkIdentifier('schema', schema);
  const grantees = [grantTo].flat().map((role) => checkIdentifier('grantTo', role));
  // Postgres reads it as PUBLIC even when quoted.
  if (grantees.includes('public')) throw invalid('grantTo', 'a role, not everybody', 'public');

  const { steps, objects, heirs } = describeMigrations();
  const values: Record<string, string> = {
    schema: pg.escapeIdentifier(schema),
    schema_name: pg.escapeLiteral(schema),
    seed: String(createHash('sha256').update(`fenced-redlock ${schema}`).digest().readUIntBE(0, 6)),
    version: String(SCHEMA_VERSION),
    as_owner: AS_OWNER,
    other_engines: pg.escapeLiteral(OTHER_ENGINES.source),
    objects: objects.join(', '),
    heirs: heirs.join(', '),
    grantees: literals(grantees),
    application_routines: literals(MIGRATIONS.flatMap((migration) => migration.applicationRoutines)),
  };
  const suffix = tagSuffix([schema, ...grantees]);
  return install
    .replace('@migrations@', () => steps.join('\n'))
    .replace(/\$(body|install)\$/g, (_, tag) => `$${tag}${suffix}$`)
    .replace(/@(\w+)@/g, (_, name) => `${values[name]}`);
}

/** Each migration as a step of install.sql, with SQL rows for what it creates and whose grants it copies. */
function describeMigrations() {
  const steps: string[] = [];
  const objects: string[] = [];
  const heirs: string[] = [];
  MIGRATIONS.forEach((migration, index) => {
    const version = index + 1;
    const row = (...texts: string[]) => `(${version}, ${literals(texts)})`;
    const statements = migration.files.join('\n');
    steps.push(`if installed < ${version} then\n\n${statements}\nend if;`);
    for (const [, kind, name] of statements.matchAll(CREATED_OBJECT)) objects.push(row(`${kind}`, `${name}`));
    for (const [ancestor, names] of Object.entries(migration.heirs)) {
      heirs.push(...names.map((name) => row(name, ancestor)));
    }
  });
  return { steps, objects, heirs };
}

/** A name that contained a dollar quote's tag would end the quote. */
function tagSuffix(names: readonly string[]): string {
  let suffix = '';
  while (names.some((name) => name.includes(`body${suffix}$`) || name.includes(`install${suffix}$`))) {
    suffix += '_';
  }
  return suffix;
}

function literals(names: readonly string[]): string {
  return names.map(pg.escapeLiteral).join(', ');
}
