-- Each key's current token. Whoever changes a row holds its advisory lock exclusively.
create table @schema@.fences (
  key text collate "C" primary key,
  token bigint not null check (token between 1 and 9007199254740991),
  owner text not null,
  claimed_at timestamptz not null
) with (fillfactor = 80);

-- When a long-lived holder last wrote. Kept apart, so that guards never change a row they share.
create table @schema@.fence_writes (
  key text collate "C" primary key,
  written_at timestamptz not null
) with (fillfactor = 80);

-- The highest token ever pruned. It is the fence of every key that has no row.
create table @schema@.fence_floor (
  only_row boolean primary key default true check (only_row),
  token bigint not null
);
insert into @schema@.fence_floor (token) values (0);

create function @schema@.fence_version() returns integer
language sql stable return 1;

-- A key's advisory lock: 64 bits, seeded so that fences in different schemas do not meet.
create function @schema@.fence_lock(key text) returns bigint
language sql immutable return pg_catalog.hashtextextended(key collate "C", @seed@);

-- The keys whose fence is below the token, in locking order. Raises ZF001 if any fence is past it.
create function @schema@.fences_behind(keys text[], token bigint, owner text) returns text[]
language plpgsql security definer set search_path = pg_catalog, pg_temp
set enable_seqscan = off set jit = off as $body$
#variable_conflict use_variable
declare
  highest record;
begin
  if (cardinality(keys) > 0 and array_position(keys, null) is null and token > 0 and owner <> '') is not true
  then
    raise exception 'a token needs one or more keys, a positive value and an owner'
      using errcode = 'invalid_parameter_value';
  end if;

  select k.key, coalesce(f.token, floor.token) as token, array_agg(k.key) over () as keys into highest
  from (select distinct unnest(keys) collate "C" as key) k
  left join @schema@.fences f on f.key = k.key
  cross join (select (select l.token from @schema@.fence_floor l)) floor (token)
  where (f.token, f.owner) is distinct from (token, owner)
  order by 2 desc, 1
  limit 1;

  if highest.token >= token then
    raise exception 'token % is stale: the fence of % is at %', token, to_json(highest.key), highest.token
      using errcode = 'ZF001',
        detail = json_build_object('key', highest.key, 'offered', token, 'current', highest.token);
  end if;
  return array(select unnest(highest.keys) collate "C" order by 1);
end
$body$;
