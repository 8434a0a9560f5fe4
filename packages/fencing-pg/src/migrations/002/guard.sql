-- Says why a guard found no row for its token. Returns only if the token is current after all.
create function @schema@.fence_refuse_guard(keys text[], token bigint, owner text, permits integer[])
returns void language plpgsql as $body$
declare
  survey @schema@.fence_survey := @schema@.fence_survey_token(keys, token, owner, permits);
begin
  if survey.shared_lock is not null then
    -- A share that was pruned is at or below the floor.
    survey.current := greatest(survey.current, (select l.token from @schema@.fence_floor l where l.only_row));
  end if;
  perform @schema@.fence_refuse_if_stale(survey.key, survey.current, token, owner);
  if survey.behind is not null then
    perform @schema@.fence_raise_unclaimed(survey.key, token, owner);
  end if;
end
$body$;

create function @schema@.fence_raise_unclaimed(key text, token bigint, owner text) returns void
language plpgsql as $body$
begin
  raise exception 'token % was never claimed for %', token, to_json(key)
    using errcode = 'ZF002', detail = json_build_object('key', key, 'offered', token, 'owner', owner),
      hint = 'Claim a token before you use it. A restore from an older backup also undoes claims.';
end
$body$;

-- The guard of one key. Every write runs it, so it is a procedure, whose call needs no plan, and
-- its usual path has one query. `note` is false if the caller has only just had a write noted.
-- Results are assigned to `ignored` because PERFORM would start the executor.
create procedure @schema@.fence_guard_one(key text, token bigint, owner text, note boolean)
language plpgsql security definer set search_path = pg_catalog, pg_temp
-- A scan planned while the table was small would stay in use as it grew.
set enable_seqscan = off as $body$
#variable_conflict use_variable
declare
  lock_id bigint := @schema@.fence_lock(key);
  claimed_at timestamptz;
  ignored boolean;
begin
  -- Queues behind a waiting claim, so overlapping writers cannot starve it.
  ignored := pg_advisory_xact_lock_shared(lock_id) is null;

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
    perform @schema@.fence_refuse_guard(array[key], token, owner, null);
    perform @schema@.fence_raise_unclaimed(key, token, owner);
  elsif note then
    if claimed_at < clock_timestamp() - interval '100 ms' then
      perform @schema@.fence_note_write(key);
    end if;
  end if;

  if current_setting('fencing.guard_count', true) <> '' then
    ignored := @schema@.fence_add_mark(lock_id, true, 1);
  else
    -- The transaction's first guard has no marks to keep and nothing to count.
    ignored := set_config(@schema@.fence_mark_setting(lock_id), @schema@.fence_mark(lock_id, true), true)
      = set_config('fencing.guard_count', '1', true);
  end if;
end
$body$;

-- Guards the keys with the one lock of their group. Returns false if they have none under this token.
create function @schema@.fence_guard_group(keys text[], token bigint, owner text) returns boolean
language plpgsql as $body$
#variable_conflict use_variable
declare
  held @schema@.fence_groups;
  mark_id bigint;
  pair text[];
  ignored text;
begin
  select * into held from @schema@.fence_group_of(keys[1], token, owner) g where g.token = token and g.owner = owner;
  if not found then
    return false;
  elsif held.keys = keys collate "C" then
    mark_id := held.id;
  elsif held.keys @> keys collate "C" then
    -- The caller has put the keys in another order, or has left some out.
    mark_id := @schema@.fence_group_lock(keys, token, owner);
    held.marks := @schema@.fence_marks(keys);
  else
    return false;
  end if;

  -- A group's row never changes, so all that is left to see under the lock is that it is still there.
  ignored := pg_advisory_xact_lock_shared(held.id);
  if current_setting('transaction_isolation') = 'read committed' then
    perform from @schema@.fence_groups g where g.id = held.id;
  else
    perform from @schema@.fence_groups g where g.id = held.id for share;
  end if;
  if not found then
    return false;
  end if;

  if held.claimed_at < clock_timestamp() - interval '100 ms' then
    perform @schema@.fence_note_write(held.keys[1]);
  end if;
  -- It holds one lock, but counts for more, because its marks slow down every later guard.
  if @schema@.fence_add_mark(mark_id, true, (cardinality(keys) + 7) / 8) then
    foreach pair slice 1 in array held.marks loop
      ignored := set_config(pair[1], concat(current_setting(pair[1], true), pair[2]), true);
    end loop;
  end if;
  return true;
end
$body$;

create function @schema@.fence_guard_share(key text, token bigint, owner text, permits integer[]) returns void
language plpgsql as $body$
#variable_conflict use_variable
declare
  lock_id bigint := @schema@.fence_share_lock(key, token, owner);
  share @schema@.fence_shares;
begin
  perform pg_advisory_xact_lock_shared(@schema@.fence_sharers_lock(key)), pg_advisory_xact_lock_shared(lock_id);
  if current_setting('transaction_isolation') = 'read committed' then
    select * into share from @schema@.fence_shares h where h.key = key and h.token = token and h.owner = owner;
  else
    select * into share from @schema@.fence_shares h where h.key = key and h.token = token and h.owner = owner
    for share;
  end if;

  if (share.permits = permits or share.permits @> permits and share.permits <@ permits) is not true then
    perform @schema@.fence_refuse_guard(array[key], token, owner, permits);
    perform @schema@.fence_raise_unclaimed(key, token, owner);
  elsif share.claimed_at < clock_timestamp() - interval '100 ms' then
    -- Under its owner, not its key, so that a busy sharer does not keep the idle ones from prune.
    perform @schema@.fence_note_write(owner);
  end if;
  perform @schema@.fence_add_mark(lock_id, false, 1), @schema@.fence_add_mark(@schema@.fence_lock(key), false, 1);
end
$body$;

-- Raises unless the token, of any kind, is current, and keeps it current until the transaction ends.
create function @schema@.fence_guard(keys text[], token bigint, owner text, permits integer[]) returns void
language plpgsql @as_owner@ as $body$
declare
  key text;
begin
  if permits is not null then
    perform @schema@.fence_guard_share(keys[1], token, owner, permits);
  elsif cardinality(keys) = 1 then
    call @schema@.fence_guard_one(keys[1], token, owner, true);
  elsif not @schema@.fence_guard_group(keys, token, owner) then
    perform @schema@.fence_refuse_guard(keys, token, owner, null);
    -- The token is current without a group: version 1 claimed it, or it was claimed key by key.
    for key in select distinct unnest(keys) collate "C" order by 1 loop
      call @schema@.fence_guard_one(key, token, owner, true);
    end loop;
  end if;
end
$body$;
