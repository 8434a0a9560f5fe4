-- SQL that is true only if this session writes the key's columns as fence_refuse_write does.
-- Null if every session does.
create function @schema@.fence_same_text_sql(target regclass, key jsonb) returns text
language sql set search_path = pg_catalog, pg_temp as $body$
  with recursive types (oid) as (
    select a.atttypid from pg_attribute a
    where a.attrelid = target and a.attname in (select part ->> 'column' from jsonb_array_elements(key) part)
    union
    -- A domain, array, range or multirange is written as what it is made of.
    select inner_type from types join pg_type t using (oid), lateral (
      select t.typbasetype where t.typtype = 'd'
      union all select t.typelem where t.typtype = 'b' and t.typcategory = 'A'
      union all select r.rngsubtype from pg_range r where t.oid in (r.rngtypid, r.rngmultitypid)
    ) made_of (inner_type)
  )
  select string_agg(distinct case
    when t.oid = any ('{date, timestamp}'::regtype[]) then $$current_setting('DateStyle') like 'ISO%'$$
    when t.oid = 'timestamptz'::regtype
      then $$current_setting('DateStyle') like 'ISO%' and current_setting('TimeZone') in ('UTC', 'Etc/UTC', 'GMT')$$
    when t.oid = 'interval'::regtype then $$current_setting('IntervalStyle') = 'postgres'$$
    when t.oid = any ('{float4, float8}'::regtype[]) then $$current_setting('extra_float_digits')::integer > 0$$
    when t.oid = 'bytea'::regtype then $$current_setting('bytea_output') = 'hex'$$
    else 'false'
  end, ' and ')
  from types join pg_type t using (oid)
  -- What is left out here is made of other types, or has the same text in every session.
  where t.typtype not in ('d', 'r', 'm', 'e') and t.typcategory not in ('A', 'S', 'B', 'I', 'V')
    and t.oid <> all ('{int2, int4, int8, oid, numeric, uuid, time, timetz, json, jsonb, macaddr}'::regtype[])
$body$;

-- Refuses writes to the table that are not guarded for their row's key.
-- `key` lists the key's parts, such as ["account:", {"column": "id"}].
create function @schema@.fence_protect(target regclass, key jsonb, allow_shared boolean) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $body$
declare
  key_query text := 'select ' || @schema@.fence_key_sql(key, $$coalesce(($1).%I::text, 'NULL')$$);
  unguarded jsonb;
  relative record;
  event record;
begin
  -- The trigger's WHEN passes a guarded row, which thus costs no function call. It spells out the
  -- key's mark in built-ins, which roles without rights on this schema can run too.
  select jsonb_object_agg(version, format(
    $$(%s strpos(current_setting(concat('fencing.guarded_', %2$s & 15), true), concat('<', %2$s, %L)) > 0)
      is not true$$,
    @schema@.fence_same_text_sql(target, key) || ' and',
    format('hashtextextended((%s) collate "C", @seed@)', @schema@.fence_key_sql(key, version || '.%I::text')),
    case when allow_shared then '>' else '>x' end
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
        'create or replace trigger %I %s %s on %s for each %s execute function %I.fence_refuse_write(%L, %L)',
        'fence_' || event.name || '_@seed@', event.timing, event.name, relative.member, event.scope,
        @schema_name@, key_query, case when allow_shared then 'shared' else 'exclusive' end
      );
    end loop;
  end loop;
end
$body$;

-- The tables that this fence protects, without the partitions that are protected through them.
-- `is_outdated` says that a table still has version 1's triggers, which protect it but are slower.
create function @schema@.protected_tables()
returns table (target regclass, key jsonb, allow_shared boolean, is_outdated boolean)
language sql set search_path = pg_catalog, pg_temp
set quote_all_identifiers = off set standard_conforming_strings = on as $body$
  with pieces as (
    -- Each trigger's definition, as its texts, columns, hashes, commas and other quoted names.
    select t.oid, piece[1], n from pg_trigger t, regexp_matches(
      pg_get_triggerdef(t.oid),
      $$(?:'[^']*')+|new[.](?:(?:"[^"]*")+|[a-z0-9_]+)|hashtextextended[(]|,|(?:"[^"]*")+$$, 'g'
    ) with ordinality matched (piece, n)
    where t.tgname = 'fence_insert_@seed@' and t.tgparentid = 0 and t.tgenabled <> 'D'
  ), starts as (
    select oid, min(n) as n from pieces where piece = 'hashtextextended(' group by oid
  ), spans as (
    -- The key is the first argument of the first hash.
    select oid, s.n as after, min(p.n) as before from starts s join pieces p using (oid)
    where p.n > s.n and p.piece = ',' group by oid, s.n
  )
  select t.tgrelid::regclass, (
    select jsonb_agg(case
      when piece like 'new.%' then jsonb_build_object('column', (parse_ident(piece))[2])
      else to_jsonb(replace(substr(piece, 2, length(piece) - 2), $$''$$, $$'$$))
    end order by n)
    from pieces p where p.oid = t.oid and p.n > s.after and p.n < s.before and piece not like '"%'
  ), pg_get_triggerdef(t.oid) like $$%, 'shared')$$ and t.tgnargs = 2, t.tgnargs = 1
  from spans s join pg_trigger t using (oid)
$body$;
