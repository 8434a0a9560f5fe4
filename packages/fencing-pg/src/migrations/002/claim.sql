-- Comes first in every transaction that moves fences. It limits the caller's waits for locks.
create function @schema@.fence_begin_moving(timeout_ms integer) returns boolean
language plpgsql as $body$
begin
  -- Whoever moves fences must see every commit made before it got their locks.
  if current_setting('transaction_isolation') <> 'read committed' then
    perform @schema@.fence_require_read_committed();
  end if;
  -- install refuses these engines, but a dump can be restored into one.
  if version() ~ @other_engines@ then
    raise exception 'the fence is safe only on PostgreSQL, and this is %', version() using errcode = 'ZF006';
  end if;
  -- A claim that a crash or a failover could undo would let the older token write again.
  if current_setting('synchronous_commit') in ('off', 'local') then
    perform set_config('synchronous_commit', 'on', true);
  end if;
  return set_config('lock_timeout', timeout_ms::text, true) = set_config('fencing.moving', 'on', true);
end
$body$;

-- Ends the groups that any of the keys are in. The caller holds their locks, and has yet to change their fences.
create function @schema@.fence_end_groups(keys text[]) returns void
language plpgsql as $body$
#variable_conflict use_variable
declare
  holders bigint[] := array(
    select @schema@.fence_holder(f.token, f.owner) from @schema@.fences f where f.key = any (keys)
  );
begin
  delete from @schema@.fence_groups g
  where g.id = any (array(select old.id from @schema@.fence_groups_of(keys, holders) old));
end
$body$;

create function @schema@.fence_store_exclusive(keys text[], behind text[], token bigint, owner text)
returns void language plpgsql as $body$
#variable_conflict use_column
declare
  new_group bigint := @schema@.fence_group_lock(keys, token, owner);
  size integer := (select count(distinct k collate "C") from unnest(keys) k);
begin
  perform @schema@.fence_end_groups(behind);
  delete from @schema@.fence_shared_keys s where s.key = any (behind);
  if found then
    delete from @schema@.fence_shares h where h.key = any (behind);
    delete from @schema@.fence_permits p where p.key = any (behind);
  end if;

  insert into @schema@.fences select k, token, owner, clock_timestamp() from unnest(behind) k
  on conflict (key) do update set token = excluded.token, owner = excluded.owner, claimed_at = excluded.claimed_at;
  -- A key that had this token already is not locked by this claim, so it cannot join a group.
  if size > 1 and size = cardinality(behind) then
    insert into @schema@.fence_groups
    values (new_group, token, owner, keys, @schema@.fence_marks(behind), clock_timestamp());
  end if;
end
$body$;

-- A shared token. `claim` is its number in a batch, and null if it is claimed alone.
create type @schema@.fence_sharer as (claim integer, key text, token bigint, owner text, permits integer[]);

-- No two of the sharers may want the same permit. `first_keys` are those of their keys that were not shared yet.
create function @schema@.fence_store_shares(sharers @schema@.fence_sharer[], first_keys text[])
returns void language plpgsql as $body$
begin
  if cardinality(first_keys) > 0 then
    perform @schema@.fence_end_groups(first_keys);
    with writers as (delete from @schema@.fences f where f.key = any (first_keys) returning f.key, f.token)
    insert into @schema@.fence_shared_keys
    select k.key, coalesce(w.token, (select l.token from @schema@.fence_floor l), 0)
    from (select distinct unnest(first_keys) collate "C") k (key) left join writers w on w.key = k.key;
  end if;

  with taken as (
    select distinct s.key collate "C" as key, n as permit, s.token, s.owner collate "C" as owner
    from unnest(sharers) s, unnest(s.permits) n
  ), ended as (
    -- A holder that loses one of its permits can no longer write at all. It is found by its row's address,
    -- which keeps this a look-up by index, whatever size the table had when it was planned.
    delete from @schema@.fence_shares where ctid = any (array(
      select (select h.ctid from @schema@.fence_shares h where (h.key, h.token, h.owner) = (p.key, p.token, p.owner))
      from taken t,
        lateral (select * from @schema@.fence_permits p where p.key = t.key and p.permit = t.permit limit 1) p
    ))
  )
  insert into @schema@.fence_permits select * from taken
  on conflict on constraint fence_permits_pkey do update set token = excluded.token, owner = excluded.owner;

  -- Two batches may have the same plain shares, which no lock keeps apart. In one order they cannot deadlock.
  insert into @schema@.fence_shares
  select s.key, s.token, s.owner, array(select distinct unnest(s.permits) order by 1), clock_timestamp()
  from unnest(sharers) s order by s.key, s.token, s.owner
  on conflict do nothing;
end
$body$;

-- Makes a token of any kind current, if that takes no wait for a guard. `key` is null if it is now
-- current. Otherwise it is stale, or `blocked_by` lists those of the `needed` locks that others hold.
-- Of those, it needs `shared_lock` only in shared mode.
create function @schema@.fence_try_claim(
  keys text[], token bigint, owner text, permits integer[],
  out key text, out current bigint, out needed bigint[], out shared_lock bigint, out blocked_by bigint[]
) language plpgsql as $body$
declare
  survey @schema@.fence_survey;
  locked @schema@.fence_survey;
begin
  -- Another claim can land between a survey and its locks, so it surveys again until nothing is new.
  -- A stale or repeated claim stops at the first survey, and takes no lock.
  loop
    survey := @schema@.fence_survey_token(keys, token, owner, permits);
    if survey.behind is null or survey.current >= token then
      key := survey.key;
      current := survey.current;
      return;
    end if;
    exit when survey.locks = locked.locks and survey.shared_lock is not distinct from locked.shared_lock;

    shared_lock := survey.shared_lock;
    if not pg_try_advisory_xact_lock_shared(shared_lock) then
      blocked_by := array[shared_lock];
    elsif cardinality(survey.locks) > 0 then
      perform @schema@.fence_make_room(cardinality(survey.locks));
      needed := survey.locks;
      blocked_by := (select array_agg(id) from unnest(needed) id where not pg_try_advisory_xact_lock(id));
    end if;
    if blocked_by is not null then
      key := survey.key;
      current := survey.current;
      return;
    end if;
    locked := survey;
  end loop;

  if permits is null then
    perform @schema@.fence_store_exclusive(keys, survey.behind, token, owner);
  else
    perform @schema@.fence_store_shares(
      array[(null, keys[1], token, owner, permits)::@schema@.fence_sharer],
      case when survey.shared_lock is null then keys end
    );
  end if;
end
$body$;

-- Makes a token of any kind current, waiting until the deadline for the guards in its way.
create function @schema@.fence_claim(
  keys text[], token bigint, owner text, permits integer[], deadline timestamptz
) returns void language plpgsql @as_owner@ set lock_timeout = 0 as $body$
declare
  contested bigint[] := '{}';
  shared_lock bigint;
  lock_id bigint;
  outcome record;
begin
  loop
    begin
      perform @schema@.fence_begin_moving(@schema@.fence_ms_until(deadline));
      -- Waiting for a lock holds new guards back, so that overlapping writers cannot starve the claim.
      foreach lock_id in array contested loop
        -- In the mode that the attempt will ask for. Postgres refuses a try in another mode while anyone
        -- is queued, even to the lock's holder, so sharers would go on sending each other to the back.
        if lock_id = shared_lock then
          perform pg_advisory_xact_lock_shared(lock_id);
        else
          perform pg_advisory_xact_lock(lock_id);
        end if;
        perform @schema@.fence_begin_moving(@schema@.fence_ms_until(deadline));
      end loop;
      outcome := @schema@.fence_try_claim(keys, token, owner, permits);
      exit when outcome.blocked_by is null;
      -- Undoing the block gives its locks back. While it waits, a claim thus holds only locks that
      -- it found in use, however many keys it has.
      raise sqlstate 'ZF099';
    exception when sqlstate 'ZF099' then
      shared_lock := outcome.shared_lock;
      contested := array(
        (select unnest(contested) intersect select unnest(outcome.needed))
        union select unnest(outcome.blocked_by) order by 1
      );
    end;
  end loop;
  perform @schema@.fence_refuse_if_stale(outcome.key, outcome.current, token, owner);
exception when lock_not_available or deadlock_detected then
  -- From what it waited for, since a new survey could itself wait for a locked table.
  perform @schema@.fence_raise_busy(array(select distinct b.pid from @schema@.fence_blockers(contested) b), false);
end
$body$;

create function @schema@.fence_ms_until(deadline timestamptz) returns integer
language plpgsql as $body$
declare
  left_ms numeric := ceil((extract(epoch from deadline) - extract(epoch from clock_timestamp())) * 1000);
begin
  if (left_ms > 0) is not true then
    raise lock_not_available;
  end if;
  return least(left_ms, 2147483647);
end
$body$;
