-- The calls that claim without waiting for any guard. Both give null if every token is now current,
-- and otherwise [{claim, key, current, now}]: a token is stale unless it is above `current`.
--
-- The usual claim is for one key that is in no group and is not shared. It needs only that key's lock
-- and one upsert, which both calls try first. Every other case goes on to fence_try_claim.

create function @schema@.fence_refusal(
  claim integer, keys text[], token bigint, owner text, permits integer[]
) returns json language plpgsql as $body$
declare
  outcome record := @schema@.fence_try_claim(keys, token, owner, permits);
begin
  return case when outcome.key is not null then json_build_object(
    'claim', claim, 'key', outcome.key, 'current', outcome.current,
    'now', extract(epoch from clock_timestamp()) * 1000
  ) end;
end
$body$;

-- One exclusive token of one key. It is a procedure, whose call needs no plan.
create procedure @schema@.fence_claim_one(key text, token bigint, owner text, timeout_ms integer, out refusals text)
language plpgsql @as_owner@ set lock_timeout = 0 as $body$
#variable_conflict use_variable
declare
  ignored boolean := @schema@.fence_begin_moving(timeout_ms);
  refusal json;
begin
  if @schema@.fence_is_exclusive(owner) and pg_try_advisory_xact_lock(@schema@.fence_lock(key)) then
    update @schema@.fences f set token = token, owner = owner, claimed_at = clock_timestamp()
    where f.key = key and f.token < token
      and not exists (select from @schema@.fence_group_keys g where g.key = key);
    if found then
      return;
    end if;
    -- Prune takes the same lock, so this snapshot has either the key's row or the raised floor.
    insert into @schema@.fences select key, token, owner, clock_timestamp() from @schema@.fence_floor l
    where l.token < token and not exists (select from @schema@.fence_shared_keys s where s.key = key)
    on conflict do nothing;
    if found then
      return;
    end if;
  end if;
  refusal := @schema@.fence_refusal(0, array[key], token, owner, null);
  refusals := case when refusal is not null then json_build_array(refusal) end;
end
$body$;

-- Many tokens of any kind. The arrays hold one entry for each key, and neighbours with the same number
-- in `claims` are one token. Only shared tokens may have a key in common.
create function @schema@.fence_claim_many(
  claims integer[], keys text[], tokens bigint[], owners text[], permits text[], timeout_ms integer
) returns text language plpgsql @as_owner@ set lock_timeout = 0 as $body$
declare
  usual bigint[];
  moved text[];
  other record;
  refusal json;
  refusals json[];
begin
  perform @schema@.fence_begin_moving(timeout_ms), @schema@.fence_make_room(cardinality(keys));
  usual := array(
    select w.n from unnest(claims, keys, owners, permits) with ordinality w (claim, key, owner, permits, n)
    where case
      when w.permits is null and @schema@.fence_is_exclusive(w.owner)
        and w.claim is distinct from claims[w.n - 1] and w.claim is distinct from claims[w.n + 1]
      then pg_try_advisory_xact_lock(@schema@.fence_lock(w.key))
    end
  );

  with upserted as (
    insert into @schema@.fences as f
    select w.key, w.token, w.owner, clock_timestamp()
    from unnest(keys, tokens, owners) with ordinality w (key, token, owner, n)
    where w.n = any (usual) and w.token > (select l.token from @schema@.fence_floor l)
      and (select true from @schema@.fence_group_keys g where g.key = w.key) is null
      and (select true from @schema@.fence_shared_keys s where s.key = w.key) is null
    on conflict (key) do update set token = excluded.token, owner = excluded.owner, claimed_at = excluded.claimed_at
    where f.token < excluded.token
    returning f.key
  )
  select array_agg(u.key) into moved from upserted u;
  if cardinality(moved) = cardinality(keys) then
    return null;
  end if;

  for other in
    select w.claim, array_agg(w.key order by w.n) as keys, w.token, w.owner, w.permits::integer[]
    from unnest(claims, keys, tokens, owners, permits) with ordinality w (claim, key, token, owner, permits, n)
    where (w.n = any (usual) and w.key = any (moved)) is not true
    group by w.claim, w.token, w.owner, w.permits order by w.claim
  loop
    refusal := @schema@.fence_refusal(other.claim, other.keys, other.token, other.owner, other.permits);
    if refusal is not null then
      refusals := refusals || refusal;
    end if;
  end loop;
  return to_json(refusals);
end
$body$;
