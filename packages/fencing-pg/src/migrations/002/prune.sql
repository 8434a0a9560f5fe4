create function @schema@.fence_cutoff(older_than interval) returns timestamptz
language plpgsql as $body$
begin
  if (older_than >= interval '0') is not true then
    raise exception 'older_than must be zero or more' using errcode = 'invalid_parameter_value';
  end if;
  return clock_timestamp() - older_than;
end
$body$;

-- Tokens follow the clock. One from the future would lift the floor above everybody's next token.
create function @schema@.fence_is_old(token bigint, claimed_at timestamptz, cutoff timestamptz) returns boolean
language sql stable return claimed_at < cutoff and token < (extract(epoch from cutoff) * 1000000)::bigint;

-- The keys that nobody has claimed or written under since the cutoff. A function's result has the
-- default collation, so a caller must ask for "C" again, or it gets another order and no index.
create function @schema@.fence_idle_keys(cutoff timestamptz) returns table (key text, group_id bigint)
language sql stable as $body$
  select f.key, g.id from @schema@.fences f
  left join lateral (select * from @schema@.fence_group_of(f.key, f.token, f.owner) limit 1) g on true
  where @schema@.fence_is_old(f.token, f.claimed_at, cutoff) and (
    -- A group's writes are noted under its first key.
    select max(w.written_at) >= cutoff from @schema@.fence_writes w where w.key = any (array[f.key, g.keys[1]])
  ) is not true
$body$;

create function @schema@.fence_idle_shares(cutoff timestamptz, held bigint[])
returns table (key text, row_id tid)
language sql stable as $body$
  select h.key, h.ctid from @schema@.fence_shares h
  where @schema@.fence_is_old(h.token, h.claimed_at, cutoff)
    and (select w.written_at >= cutoff from @schema@.fence_writes w where w.key = h.owner) is not true
    and @schema@.fence_share_lock(h.key, h.token, h.owner) <> all (held)
$body$;

create function @schema@.fence_prune_keys(page text[], cutoff timestamptz, out deleted integer, out highest bigint)
language plpgsql as $body$
begin
  -- A key that is being guarded or claimed is in use. Under its lock, it cannot join a group.
  page := array(select k from unnest(page) k where pg_try_advisory_xact_lock(@schema@.fence_lock(k)));
  -- Judged again under the locks: a claim or a write may have come in between.
  page := array(
    select i.key from @schema@.fence_idle_keys(cutoff) i
    where i.key collate "C" = any (page) and pg_try_advisory_xact_lock(i.group_id) is not false
  );
  perform @schema@.fence_end_groups(page);
  with gone as (delete from @schema@.fences f where f.key = any (page) returning f.token)
  select count(*), max(token) into deleted, highest from gone;
  delete from @schema@.fence_writes w where w.key = any (page);
end
$body$;

create function @schema@.fence_prune_shares(page text[], cutoff timestamptz, out deleted integer, out highest bigint)
language plpgsql as $body$
declare
  held bigint[] := array(select h.lock_id from @schema@.fence_held_locks() h);
  idle tid[] := array(select i.row_id from @schema@.fence_idle_shares(cutoff, held) i where i.key collate "C" = any (page));
begin
  -- This needs no lock, so it works while sharers come and go: claims find the locks of a share's
  -- guards from fence_shared_keys and fence_permits, not from the share.
  with gone as (
    delete from @schema@.fence_shares
    where ctid = any (array(
      select h.ctid from @schema@.fence_shares h
      where h.ctid = any (idle) and h.claimed_at < cutoff for update skip locked
    ))
    returning token
  )
  select count(*), max(token) into deleted, highest from gone;

  page := array(
    select k from unnest(page) k
    where case when (select true from @schema@.fence_shares h where h.key = k limit 1) is null
      then pg_try_advisory_xact_lock(@schema@.fence_lock(k))
        and pg_try_advisory_xact_lock(@schema@.fence_sharers_lock(k))
    end
  );
  -- The floor is past the key's last exclusive token and its permits once it is past all its shares.
  with gone as (
    delete from @schema@.fence_shared_keys s
    where s.key = any (page) and (select true from @schema@.fence_shares h where h.key = s.key limit 1) is null
    returning s.key
  )
  delete from @schema@.fence_permits p where p.key = any (array(select key from gone));
end
$body$;

-- Deletes one page of idle fences. Call it again with `resume_after`, in a new transaction, until
-- that is null: each key takes a slot in the server's lock table, which is small and shared.
create or replace function @schema@.prune(
  older_than interval, after text default '', out deleted integer, out resume_after text
) language plpgsql @as_owner@ set lock_timeout = 0 as $body$
declare
  cutoff timestamptz := @schema@.fence_cutoff(older_than);
  page text[];
  shared text[];
  keys record;
  shares record;
begin
  perform @schema@.fence_begin_moving(0);
  page := array(
    (select i.key collate "C" from @schema@.fence_idle_keys(cutoff) i where i.key collate "C" > after order by 1 limit 256)
    union all
    (select s.key from @schema@.fence_shared_keys s where s.key > after order by 1 limit 256)
    order by 1 limit 256
  );
  resume_after := page[256];
  shared := array(select s.key from @schema@.fence_shared_keys s where s.key = any (page));
  perform @schema@.fence_make_room(2 * cardinality(page));

  keys := @schema@.fence_prune_keys(array(select unnest(page) except select unnest(shared)), cutoff);
  shares := @schema@.fence_prune_shares(shared, cutoff);
  deleted := keys.deleted + shares.deleted;
  insert into @schema@.fence_floor as l (token) select greatest(keys.highest, shares.highest) where deleted > 0
  on conflict (only_row) do update set token = excluded.token where l.token < excluded.token;

  if resume_after is null then
    -- The notes of sharers, and of keys that have since been shared, have no row in `fences`.
    delete from @schema@.fence_writes where key = any (array(
      select w.key from @schema@.fence_writes w
      where w.written_at < cutoff and (select true from @schema@.fences f where f.key = w.key) is null
      for update skip locked
    ));
  end if;
end
$body$;

-- How many fences prune would delete now.
create function @schema@.count_prunable(older_than interval) returns bigint
language plpgsql @as_owner@ as $body$
declare
  cutoff timestamptz := @schema@.fence_cutoff(older_than);
  held bigint[] := array(select h.lock_id from @schema@.fence_held_locks() h);
begin
  return (select count(*) from @schema@.fence_idle_shares(cutoff, held)) + (
    select count(*) from @schema@.fence_idle_keys(cutoff) i
    where @schema@.fence_lock(i.key) <> all (held) and (i.group_id = any (held)) is not true
  );
end
$body$;
