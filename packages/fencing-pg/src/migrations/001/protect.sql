-- Runs only for a write that no guard covers. Its argument is a query for the key of the row $1.
create function @schema@.fence_refuse_write() returns trigger
language plpgsql set search_path = pg_catalog, pg_temp as $body$
declare
  old_key text;
  new_key text;
  keys text;
begin
  if lower(current_setting('fencing.allow_unguarded', true)) in ('on', 'true', '1') then
    return null;
  end if;

  begin
    if tg_op in ('UPDATE', 'DELETE') then execute tg_argv[0] into old_key using old; end if;
    if tg_op in ('UPDATE', 'INSERT') then execute tg_argv[0] into new_key using new; end if;
    select string_agg(distinct to_json(key)::text, ' and ') into keys from unnest(array[old_key, new_key]) key;
  exception when undefined_column then
    -- The check follows a renamed column; this query, being text, does not.
    keys := 'its row''s key';
  end;

  raise exception '% on % needs a guard for %', tg_op, tg_relid::regclass, coalesce(keys, 'every key')
    using errcode = 'ZF004', schema = tg_table_schema, table = tg_table_name,
      hint = 'Write under the current token, or in a migration: SET LOCAL fencing.allow_unguarded = on';
end
$body$;

-- A table with its partitions and children, and whether each gets row triggers from its parent.
create function @schema@.fence_family(target regclass)
returns table (member regclass, inherits_triggers boolean)
language sql set search_path = pg_catalog, pg_temp as $body$
  with recursive family (oid) as (
    select target::oid union select i.inhrelid from pg_inherits i join family f on i.inhparent = f.oid
  )
  select c.oid, c.relispartition and c.oid <> target from family join pg_class c using (oid)
$body$;

create function @schema@.unprotect(target regclass) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $body$
declare
  installed record;
begin
  for installed in
    select t.tgname, f.member, t.tgparentid <> 0 as is_inherited
    from @schema@.fence_family(target) f join pg_trigger t on t.tgrelid = f.member
    where (t.tgparentid = 0 or f.member = target) and t.tgfoid = (
      select p.oid from pg_proc p join pg_namespace n on n.oid = p.pronamespace
      where n.nspname = @schema_name@ and p.proname = 'fence_refuse_write'
    )
  loop
    if installed.is_inherited then
      raise exception '% is protected through its parent table', target using errcode = 'wrong_object_type';
    end if;
    execute format('drop trigger %I on %s', installed.tgname, installed.member);
  end loop;
end
$body$;

-- SQL for a row's key, as text. `column_sql` is a format for reading one of its columns.
create function @schema@.fence_key_sql(key jsonb, column_sql text) returns text
language sql set search_path = pg_catalog, pg_temp as $body$
  select string_agg(case jsonb_typeof(part)
    when 'string' then format('%L::text', part #>> '{}')
    else format(column_sql, part ->> 'column')
  end, ' || ' order by n)
  from jsonb_array_elements(key) with ordinality parts (part, n)
$body$;

-- Refuses writes to the table that are not guarded for their row's key.
-- `key` lists the key's parts, such as ["account:", {"column": "id"}].
create function @schema@.protect(target regclass, key jsonb) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $body$
declare
  key_query text := 'select ' || @schema@.fence_key_sql(key, $$coalesce(($1).%I::text, 'NULL')$$);
  unguarded jsonb;
  relative record;
  event record;
begin
  -- The whole check is the trigger's WHEN, so a guarded row costs no function call. It spells out
  -- fence_lock in built-ins, which roles without rights on this schema can run too.
  select jsonb_object_agg(version, format(
    $$(strpos(
      current_setting('fencing.guarded', true), '<' || hashtextextended((%s) collate "C", @seed@)::text || '>'
    ) > 0) is not true$$,
    @schema@.fence_key_sql(key, version || '.%I::text')
  )) into unguarded from unnest(array['old', 'new']) version;

  for relative in select * from @schema@.fence_family(target) loop
    for event in
      -- AFTER sees the row as stored, with generated columns and other triggers' changes.
      select * from (values
        ('insert', 'after', format('row when (%s)', unguarded ->> 'new')),
        ('update', 'after', format('row when (%s or %s)', unguarded ->> 'old', unguarded ->> 'new')),
        ('delete', 'after', format('row when (%s)', unguarded ->> 'old')),
        ('truncate', 'before', 'statement')
      ) events (name, timing, scope)
      where name = 'truncate' or not relative.inherits_triggers
    loop
      -- The seed keeps the triggers of fences in different schemas apart.
      execute format(
        'create or replace trigger %I %s %s on %s for each %s execute function %I.fence_refuse_write(%L)',
        'fence_' || event.name || '_@seed@', event.timing, event.name, relative.member, event.scope,
        @schema_name@, key_query
      );
    end loop;
  end loop;
end
$body$;
