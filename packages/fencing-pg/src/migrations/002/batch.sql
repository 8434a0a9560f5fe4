-- The calls that claim without waiting for any guard. Both give null if every token is now current,
-- and otherwise [{claim, key, current, now}]: a token is stale unless it is above `current`.
--
-- The usual claim is for one key that is in no group and is not shared. It needs only that key's lock
-- and one upsert, which both calls try first. Tokens of several keys, and shared ones, are moved together
-- too. Whatever these leave, such as a stale or blocked token, goes on to fence_try_claim.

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
      and not exists (select from @schema@.fence_group_of(key, f.token, f.owner));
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

-- The next two make current those exclusive tokens that nothing is in the way of, and give their numbers.
-- `locked` says for each entry whether the caller holds its key's lock, so that its rows cannot change.

-- For a batch in which every token has one key.
create function @schema@.fence_move_keys(
  claims integer[], keys text[], tokens bigint[], owners text[], locked boolean[]
) returns integer[] language plpgsql as $body$
declare
  moved text[];
begin
  with upserted as (
    insert into @schema@.fences as f
    select w.key, w.token, w.owner, clock_timestamp()
    from unnest(keys, tokens, owners, locked) w (key, token, owner, is_locked)
    where w.is_locked and w.token > (select l.token from @schema@.fence_floor l)
      and (select true from @schema@.fence_shared_keys s where s.key = w.key) is null
    on conflict (key) do update set token = excluded.token, owner = excluded.owner, claimed_at = excluded.claimed_at
    where f.token < excluded.token and not exists (select from @schema@.fence_group_of(f.key, f.token, f.owner))
    returning f.key
  )
  select array_agg(u.key) into moved from upserted u;
  if cardinality(moved) = cardinality(keys) then
    return claims;
  end if;
  return array(
    select w.claim from unnest(claims, keys, locked) w (claim, key, is_locked)
    where w.is_locked and w.key = any (moved)
  );
end
$body$;

-- For any other batch. A token moves all its keys or none, ends their groups, and starts its own.
create function @schema@.fence_move_tokens(
  claims integer[], keys text[], tokens bigint[], owners text[], locked boolean[]
) returns integer[] language plpgsql as $body$
#variable_conflict use_column
declare
  moved integer[];
begin
  with newest as (
    select w.claim, w.token, w.owner, array_agg(w.key) as members,
      array_agg(@schema@.fence_holder(f.token, f.owner)) as holders
    from unnest(claims, keys, tokens, owners, locked) w (claim, key, token, owner, is_locked)
    left join lateral (select * from @schema@.fences f where f.key = w.key limit 1) f on true
    group by w.claim, w.token, w.owner
    having cardinality(array_agg(w.key)) <= 256 and every((w.is_locked and w.token > coalesce(f.token, (
      select l.token from @schema@.fence_floor l
      where (select true from @schema@.fence_shared_keys s where s.key = w.key) is null
    ))) is true)
  ), winners as (
    -- Another claim may have ended one of these groups since the snapshot, but none can have begun.
    select n.*, old.ids as old_groups from newest n, lateral (
      select array_agg(g.id), every(pg_try_advisory_xact_lock(g.id))
      from @schema@.fence_groups_of(n.members, n.holders) g
    ) old (ids, are_locked)
    where old.are_locked is not false
  ), ended as (
    delete from @schema@.fence_groups g where g.id = any (array(select unnest(old_groups) from winners))
  ), upserted as (
    insert into @schema@.fences select unnest(members), token, owner, clock_timestamp() from winners
    on conflict (key) do update set token = excluded.token, owner = excluded.owner, claimed_at = excluded.claimed_at
  ), begun as (
    insert into @schema@.fence_groups
    select @schema@.fence_group_lock(members, token, owner), token, owner, members, @schema@.fence_marks(members),
      clock_timestamp()
    from winners where cardinality(members) > 1
  )
  select array(select claim from winners) into moved;
  return moved;
end
$body$;

-- Makes current those shared tokens that nothing is in the way of, and gives their numbers. Like
-- fence_try_claim, it surveys them, takes the locks, and trusts only a survey that asks for no other lock.
create function @schema@.fence_move_shares(sharers @schema@.fence_sharer[]) returns integer[]
language plpgsql as $body$
declare
  held bigint[];
  held_shared bigint[];
  winners @schema@.fence_sharer[];
  first_keys text[];
begin
  select array_agg(distinct id) filter (where id is not null),
    array_agg(distinct survey.shared_lock) filter (where survey.shared_lock is not null)
  into held, held_shared
  from unnest(sharers) s cross join @schema@.fence_survey_shared(s.key, s.token, s.owner, s.permits) survey
  left join unnest(survey.locks) id on true
  where survey.current < s.token;

  perform @schema@.fence_make_room(coalesce(cardinality(held || held_shared), 0));
  held_shared := array(select id from unnest(held_shared) id where pg_try_advisory_xact_lock_shared(id));
  held := array(select id from unnest(held) id where pg_try_advisory_xact_lock(id));

  select array_agg(s), array_agg(s.key) filter (where survey.shared_lock is null) into winners, first_keys
  from unnest(sharers) s cross join @schema@.fence_survey_shared(s.key, s.token, s.owner, s.permits) survey
  where survey.current < s.token and survey.locks <@ held
    and (survey.shared_lock is null or survey.shared_lock = any (held_shared));

  perform @schema@.fence_store_shares(winners, first_keys);
  return array(select w.claim from unnest(winners) w);
end
$body$;

-- Many tokens of any kind. The arrays hold one entry for each key, and entries with the same number in
-- `claims` are one token. The numbers count up from 0, without gaps. Only shared tokens may have a key in
-- common, and no two a permit.
create function @schema@.fence_claim_many(
  claims integer[], keys text[], tokens bigint[], owners text[], permits text[], timeout_ms integer
) returns text language plpgsql @as_owner@ set lock_timeout = 0 as $body$
declare
  token_count integer := claims[cardinality(claims)] + 1;
  has_groups boolean := token_count <> cardinality(keys);
  ignored boolean := @schema@.fence_begin_moving(timeout_ms);
  locked boolean[];
  moved integer[];
  other record;
  refusal json;
  refusals json[];
begin
  -- Each key may have a group to end, which is a second lock.
  ignored := @schema@.fence_make_room(cardinality(keys) * case when has_groups then 2 else 1 end) is null;
  locked := array(
    select case when w.permits is null and @schema@.fence_is_exclusive(w.owner)
      then pg_try_advisory_xact_lock(@schema@.fence_lock(w.key))
    end
    from unnest(keys, owners, permits) w (key, owner, permits)
  );
  if has_groups then
    moved := @schema@.fence_move_tokens(claims, keys, tokens, owners, locked);
  else
    moved := @schema@.fence_move_keys(claims, keys, tokens, owners, locked);
  end if;
  if cardinality(moved) = token_count then
    return null;
  end if;

  perform @schema@.fence_check_token(array_agg(w.key), w.token, w.owner, w.permits::integer[])
  from unnest(claims, keys, tokens, owners, permits) w (claim, key, token, owner, permits)
  where w.permits is not null group by w.claim, w.token, w.owner, w.permits;
  if found then
    moved := moved || @schema@.fence_move_shares(array(
      select (w.claim, w.key, w.token, w.owner, w.permits::integer[])::@schema@.fence_sharer
      from unnest(claims, keys, tokens, owners, permits) w (claim, key, token, owner, permits)
      where w.permits is not null
    ));
    if cardinality(moved) = token_count then
      return null;
    end if;
  end if;

  for other in
    select w.claim, array_agg(w.key order by w.n) as keys, w.token, w.owner, w.permits::integer[]
    from unnest(claims, keys, tokens, owners, permits) with ordinality w (claim, key, token, owner, permits, n)
    where (w.claim = any (moved)) is not true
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
