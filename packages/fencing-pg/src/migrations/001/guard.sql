-- The guard of one key. Every write runs it, so it is a procedure, whose call needs no plan, and
-- its usual path has one query. `note` is false if the caller has only just had a write noted.
create procedure @schema@.fence_guard_key(key text, token bigint, owner text, note boolean)
language plpgsql security definer set search_path = pg_catalog, pg_temp
-- A scan planned while the table was small would stay in use as it grew.
set enable_seqscan = off as $body$
#variable_conflict use_variable
declare
  lock_id bigint := @schema@.fence_lock(key);
  claimed_at timestamptz;
  guarded text;
begin
  -- Queues behind a waiting claim, so overlapping writers cannot starve it.
  if not pg_try_advisory_xact_lock_shared(lock_id) then
    perform pg_advisory_xact_lock_shared(lock_id);
  end if;

  if current_setting('transaction_isolation') = 'read committed' then
    -- This snapshot is newer than the lock, so it shows the fence as it is and will stay.
    select f.claimed_at into claimed_at from @schema@.fences f
    where f.key = key and f.token = token and f.owner = owner;
  else
    -- This one may be older than a claim. Locking a row that has since changed raises 40001.
    select f.claimed_at into claimed_at from @schema@.fences f
    where f.key = key and f.token = token and f.owner = owner for share;
  end if;

  if not found then
    perform @schema@.fences_behind(array[key], token, owner);
    raise exception 'token % was never claimed for %', token, to_json(key)
      using errcode = 'ZF002', detail = json_build_object('key', key, 'offered', token);
  elsif note and claimed_at < clock_timestamp() - interval '100 ms' then
    perform @schema@.fence_note_write(key);
  end if;

  -- For protected tables. A rollback to a savepoint undoes the setting along with the lock.
  guarded := set_config(
    'fencing.guarded', concat(current_setting('fencing.guarded', true), '<', lock_id, '>'), true
  );
end
$body$;

-- Raises unless the token is current, and keeps it current until the transaction ends.
create function @schema@.guard(keys text[], token bigint, owner text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $body$
declare
  key text;
begin
  for key in select distinct unnest(keys) collate "C" order by 1 loop
    call @schema@.fence_guard_key(key, token, owner, true);
  end loop;
  if not found then
    raise exception 'a token needs one or more keys' using errcode = 'invalid_parameter_value';
  end if;
end
$body$;
