-- What stands between a token and its being current, as one snapshot shows it.
create type @schema@.fence_survey as (
  -- The keys for which the token is not current. Null if there are none, as are the other fields.
  behind text[],
  -- The one of them with the highest fence, and that fence. The token is stale unless it is higher.
  key text,
  current bigint,
  -- The locks that its claim must hold in exclusive mode, and the one, if any, in shared mode.
  locks bigint[],
  shared_lock bigint
);

-- In all routines, `permits` is null for an exclusive token and empty for a plain shared one. It has
-- to agree with the owner's prefix, so that leaving it out cannot turn one kind into another.
create function @schema@.fence_is_exclusive(owner text) returns boolean
language sql immutable
return owner <> '' and not pg_catalog.starts_with(owner collate "C", 'shared:')
  and not pg_catalog.starts_with(owner collate "C", 'permit:');

create function @schema@.fence_check_token(keys text[], token bigint, owner text, permits integer[])
returns void language plpgsql as $body$
declare
  problem text := case
    when (cardinality(keys) > 0 and array_position(keys, null) is null and token > 0 and owner <> '') is not true
      then 'a token needs one or more keys, a positive value and an owner'
    when cardinality(keys) > 256
      then 'a token can have at most 256 keys'
    when permits is null then case when not @schema@.fence_is_exclusive(owner)
      then 'a shared token cannot be used as an exclusive one' end
    when @schema@.fence_is_exclusive(owner) or cardinality(keys) > 1
      then 'a shared token has one key, and an owner that starts with "shared:" or "permit:"'
    when starts_with(owner, 'permit:') <> (cardinality(permits) > 0)
      then 'a token has permits if, and only if, its owner starts with "permit:"'
    when (0 <= all (permits) and 999 >= all (permits)) is not true
      then 'permits are numbered from 0 to 999'
  end;
begin
  if problem is not null then
    raise exception '%', problem using errcode = 'invalid_parameter_value';
  end if;
end
$body$;

-- An exclusive token must exceed every earlier token, and shuts out the holders of all of them.
create function @schema@.fence_survey_exclusive(keys text[], token bigint, owner text)
returns @schema@.fence_survey language plpgsql as $body$
#variable_conflict use_variable
declare
  survey @schema@.fence_survey;
begin
  select all_keys.behind, all_keys.key, all_keys.current, all_keys.locks || (
    select array_agg(g.id order by g.id) from @schema@.fence_groups_of(all_keys.behind, all_keys.holders) g
  )
  into survey
  from (
    select array_agg(k.key), (array_agg(k.key order by fence.token desc, k.key))[1], max(fence.token),
      array_agg(@schema@.fence_lock(k.key))
        || array_agg(@schema@.fence_sharers_lock(k.key)) filter (where s.key is not null),
      array_agg(@schema@.fence_holder(f.token, f.owner))
    from (select distinct unnest(keys) collate "C" as key) k
    -- LIMIT keeps each of these a look-up by index, whatever size the table had when it was planned.
    left join lateral (select * from @schema@.fences f where f.key = k.key limit 1) f on true
    left join lateral (select * from @schema@.fence_shared_keys s where s.key = k.key limit 1) s on true
    -- The floor stands in for the key's pruned shares, as it does for a pruned key.
    cross join lateral (select coalesce(f.token, greatest(
      (select l.token from @schema@.fence_floor l), s.last_exclusive,
      (select max(h.token) from @schema@.fence_shares h where h.key = s.key), 0
    ))) fence (token)
    where (f.token, f.owner) is distinct from (token, owner)
  ) all_keys (behind, key, current, locks, holders);
  return survey;
end
$body$;

-- A shared token must exceed the last exclusive one and the last holders of its permits, and shuts
-- out only those. The first sharer takes the key's lock as a writer would. Later ones take it in
-- shared mode, which keeps a writer's claim out and lets each other's in.
--
-- It gives no row for a token that is current. Postgres inlines it, so one query can survey a whole batch.
create function @schema@.fence_survey_shared(key text, token bigint, owner text, permits integer[])
returns setof @schema@.fence_survey language sql stable as $body$
  select array[$1], $1,
    greatest(coalesce(s.last_exclusive, f.token, (select l.token from @schema@.fence_floor l), 0), last.token),
    last.locks || case when s.key is null then
      @schema@.fence_lock($1) || array(select g.id from @schema@.fence_group_of($1, f.token, f.owner) g)
    end,
    case when s.key is not null then @schema@.fence_lock($1) end
  from (
    select max(p.token), coalesce(
      array_agg(@schema@.fence_permit_lock($1, n))
        || array_agg(distinct @schema@.fence_share_lock($1, p.token, p.owner)) filter (where p.key is not null),
      '{}'
    )
    from unnest($4) n
    left join lateral (select * from @schema@.fence_permits p where p.key = $1 and p.permit = n limit 1) p on true
  ) last (token, locks)
  left join lateral (select * from @schema@.fence_shared_keys s where s.key = $1 limit 1) s on true
  left join lateral (select * from @schema@.fences f where s.key is null and f.key = $1 limit 1) f on true
  where (
    select h.permits @> $4 and h.permits <@ $4 from @schema@.fence_shares h
    where h.key = $1 and h.token = $2 and h.owner = $3
  ) is not true
$body$;

create function @schema@.fence_survey_token(keys text[], token bigint, owner text, permits integer[])
returns @schema@.fence_survey language plpgsql @as_owner@ as $body$
declare
  survey @schema@.fence_survey;
begin
  perform @schema@.fence_check_token(keys, token, owner, permits);
  if permits is null then
    return @schema@.fence_survey_exclusive(keys, token, owner);
  end if;
  select * into survey from @schema@.fence_survey_shared(keys[1], token, owner, permits);
  return survey;
end
$body$;

create function @schema@.fence_refuse_if_stale(key text, current bigint, token bigint, owner text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $body$
begin
  if current >= token then
    raise exception 'token % is stale: the fence of % is at %', token, to_json(key), current
      using errcode = 'ZF001',
        detail = json_build_object('key', key, 'offered', token, 'current', current, 'owner', owner);
  end if;
end
$body$;
