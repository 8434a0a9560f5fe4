-- Judges a write that the trigger's WHEN did not pass. A row's key is its columns' text under the
-- settings below, so it is the same in every session. The arguments are a query that shows the key of
-- the row $1, and 'shared' if a shared guard will do. It runs with the rights of whoever writes, who
-- may have none in this schema, so it calls only built-ins.
create or replace function @schema@.fence_refuse_write() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp
set timezone = 'UTC' set datestyle = 'ISO, MDY' set intervalstyle = 'postgres' set extra_float_digits = 1
set bytea_output = 'hex' set lc_monetary = 'C' set quote_all_identifiers = off
set standard_conforming_strings = on as $body$
declare
  expressions text;
  row_keys text[];
  old_key text;
  new_key text;
  keys text;
begin
  if lower(current_setting('fencing.allow_unguarded', true)) in ('on', 'true', '1') then
    return null;
  end if;

  if tg_level = 'ROW' then
    -- The WHEN is the one record of the key that follows a renamed column. The pattern steps over
    -- quoted text, and captures the first argument of each hash.
    select string_agg(distinct matched[1], ', ') into expressions from pg_trigger t, regexp_matches(
      pg_get_triggerdef(t.oid), $$'[^']*'|"[^"]*"|hashtextextended[(]((?:'[^']*'|"[^"]*"|[^'",])*),$$, 'g'
    ) matched
    where t.tgrelid = tg_relid and t.tgname = tg_name;
    execute format('select array[%s] from (select ($1).*) old, (select ($2).*) new', expressions)
    into row_keys using coalesce(old, new), coalesce(new, old);

    if (
      select bool_and((
        strpos(
          current_setting('fencing.guarded_' || (id & 15), true),
          '<' || id || case tg_argv[1] when 'shared' then '>' else '>x' end
        ) > 0
        -- Version 1's mark, in a transaction that was guarded before the migration.
        or strpos(current_setting('fencing.guarded', true), '<' || id || '>') > 0
      ) is true)
      from unnest(row_keys) key, hashtextextended(key collate "C", @seed@) id
    ) then
      return null;
    end if;
  end if;

  begin
    if tg_op in ('UPDATE', 'DELETE') then execute tg_argv[0] into old_key using old; end if;
    if tg_op in ('UPDATE', 'INSERT') then execute tg_argv[0] into new_key using new; end if;
    select string_agg(distinct to_json(key)::text, ' and ') into keys from unnest(array[old_key, new_key]) key;
  exception when undefined_column then
    -- This query, being text, does not follow a renamed column.
    keys := 'its row''s key';
  end;

  raise exception '% on % needs a guard for %', tg_op, tg_relid::regclass, coalesce(keys, 'every key')
    using errcode = 'ZF004', schema = tg_table_schema, table = tg_table_name, hint = format(
      'Write under the current %s, or in a migration: SET LOCAL fencing.allow_unguarded = on',
      case tg_argv[1] when 'shared' then 'token' else 'exclusive token' end
    );
end
$body$;
