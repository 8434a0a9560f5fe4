-- The advisory locks besides fence_lock(key). Each kind has a seed of its own, so that no key,
-- whatever its text, names a lock of another kind.
create function @schema@.fence_group_lock(keys text[], token bigint, owner text) returns bigint
language sql stable
return pg_catalog.hashtextextended(row(keys, token, owner)::text collate "C", @seed@ + 1);

create function @schema@.fence_sharers_lock(key text) returns bigint
language sql immutable return pg_catalog.hashtextextended(key collate "C", @seed@ + 2);

create function @schema@.fence_share_lock(key text, token bigint, owner text) returns bigint
language sql stable
return pg_catalog.hashtextextended(row(key, token, owner)::text collate "C", @seed@ + 3);

create function @schema@.fence_permit_lock(key text, permit integer) returns bigint
language sql stable return pg_catalog.hashtextextended(row(key, permit)::text collate "C", @seed@ + 4);

-- Postgres's lock table is shared by the whole server, and by default has 64 slots a connection.
-- A claim or prune that needs more takes one of four turns first, so that they cannot fill it
-- however many run at once. Whoever has a turn waits for no guard, so the wait for one is short.
create function @schema@.fence_make_room(lock_count integer) returns void
language plpgsql as $body$
begin
  if lock_count <= 64 then
    return;
  end if;
  for turn in 1..4 loop
    if pg_try_advisory_xact_lock(@seed@::bigint + turn) then
      return;
    end if;
  end loop;
  perform pg_advisory_xact_lock(@seed@::bigint + 1 + floor(random() * 4)::integer);
end
$body$;

-- The advisory locks that other backends hold in this database.
create function @schema@.fence_held_locks()
returns table (lock_id bigint, pid integer, transaction_id text, is_shared boolean)
language sql set search_path = pg_catalog, pg_temp as $body$
  select l.classid::bigint << 32 | l.objid::bigint, l.pid, l.virtualtransaction, l.mode = 'ShareLock'
  from pg_locks l
  where l.locktype = 'advisory' and l.objsubid = 1 and l.granted and l.pid <> pg_backend_pid()
    and l.database = (select oid from pg_database where datname = current_database())
$body$;
