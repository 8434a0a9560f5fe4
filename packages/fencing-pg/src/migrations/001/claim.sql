-- Whoever moves fences must see every commit made before it got their locks.
create function @schema@.fence_require_read_committed() returns void
language plpgsql set search_path = pg_catalog, pg_temp as $body$
begin
  if current_setting('transaction_isolation') <> 'read committed' then
    raise exception 'claim and prune must run at READ COMMITTED' using errcode = 'invalid_transaction_state';
  end if;
end
$body$;

-- Makes many claims at once, without waiting for any guard. The arrays hold one entry per key, no
-- key twice, and `claims` says which entries belong together: those move all or none.
-- Returns null, or [{claim, key, current, now}] for the entries in the way, highest fence first.
create function @schema@.fence_try_claims(
  claims integer[], keys text[], tokens bigint[], owners text[], timeout_ms integer
) returns text
language plpgsql security definer set search_path = pg_catalog, pg_temp
-- One plan, by index, whatever size the table had when it was made.
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
set lock_timeout = 0 as $body$
declare
  locked boolean[];
  refusals text;
begin
  perform @schema@.fence_require_read_committed(), set_config('lock_timeout', timeout_ms::text, true);
  -- A claim that a crash or a failover could undo would let the older token write again.
  if current_setting('synchronous_commit') in ('off', 'local') then
    perform set_config('synchronous_commit', 'on', true);
  end if;

  locked := array(select pg_try_advisory_xact_lock(@schema@.fence_lock(k)) from unnest(keys) k);

  -- Prune takes the same locks, so this later snapshot has either a key's row or the raised floor.
  with wanted as (
    select w.*, coalesce(f.token, (select l.token from @schema@.fence_floor l)) as current
    from unnest(claims, keys, tokens, owners, locked) w (claim, key, token, owner, is_locked)
    left join lateral (select * from @schema@.fences f where f.key = w.key limit 1) f on true
    where (f.token, f.owner) is distinct from (w.token, w.owner)
  ), refused as (
    select * from wanted where token <= current or not is_locked
  ), moved as (
    insert into @schema@.fences
    select key, token, owner, clock_timestamp() from wanted where claim not in (select claim from refused)
    on conflict (key) do update
    set token = excluded.token, owner = excluded.owner, claimed_at = excluded.claimed_at
  )
  select json_agg(
    json_build_object(
      'claim', claim, 'key', key, 'current', current, 'now', extract(epoch from clock_timestamp()) * 1000
    ) order by current desc
  ) into refusals from refused;
  return refusals;
end
$body$;

-- Makes the token current, waiting until the deadline for older holders' guarded transactions.
create function @schema@.claim(
  keys text[], token bigint, owner text, deadline timestamptz default clock_timestamp() + interval '10 s'
) returns void
language plpgsql security definer set search_path = pg_catalog, pg_temp set lock_timeout = 0 as $body$
declare
  behind text[];
  key text;
  size integer;
begin
  perform @schema@.fence_require_read_committed(), @schema@.fence_wait_until(deadline);
  -- A stale or repeated claim stops here, and never queues in front of the holder's guards.
  behind := @schema@.fences_behind(keys, token, owner);
  foreach key in array behind loop
    perform @schema@.fence_wait_until(deadline);
    perform pg_advisory_xact_lock(@schema@.fence_lock(key));
  end loop;

  size := cardinality(behind);
  perform @schema@.fence_try_claims(
    array_fill(0, array[size]), behind, array_fill(token, array[size]), array_fill(owner, array[size]),
    @schema@.fence_wait_until(deadline)
  );
  -- Raises if a higher claim got in first.
  perform @schema@.fences_behind(keys, token, owner);
exception when lock_not_available or deadlock_detected then
  perform @schema@.fence_raise_busy(array(select g.pid from @schema@.fence_guards(keys) g), false);
end
$body$;

-- Limits the caller's lock waits to the time left, which it returns in milliseconds.
create function @schema@.fence_wait_until(deadline timestamptz) returns integer
language plpgsql set search_path = pg_catalog, pg_temp as $body$
declare
  left_ms numeric := ceil((extract(epoch from deadline) - extract(epoch from clock_timestamp())) * 1000);
begin
  if (left_ms > 0) is not true then
    raise lock_not_available;
  end if;
  left_ms := least(left_ms, 2147483647);
  perform set_config('lock_timeout', left_ms::text, true);
  return left_ms;
end
$body$;
