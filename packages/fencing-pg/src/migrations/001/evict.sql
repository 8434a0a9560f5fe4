-- The open transactions that guard any of the keys, or whose client fell silent in mid-claim.
-- pg_locks covers every database of the server.
create function @schema@.fence_guards(keys text[]) returns table (pid integer, transaction_id text)
language sql set search_path = pg_catalog, pg_temp as $body$
  select distinct l.pid, l.virtualtransaction from pg_locks l
  where l.locktype = 'advisory' and l.objsubid = 1 and l.granted
    and (l.mode = 'ShareLock'
      or l.pid in (select a.pid from pg_stat_activity a where a.wait_event = 'ClientRead'))
    and l.database = (select oid from pg_database where datname = current_database())
    and (l.classid::bigint << 32 | l.objid::bigint) in (select @schema@.fence_lock(k) from unnest(keys) k)
    and l.pid <> pg_backend_pid()
$body$;

create function @schema@.fence_raise_busy(pids integer[], denied boolean) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $body$
begin
  raise exception 'the fence is held by the transactions of backends %', pids
    using errcode = 'ZF003', detail = json_build_object('pids', pids, 'denied', denied);
end
$body$;

-- Ends the backends that guard the keys under older tokens, unless the deadline has passed.
-- Not SECURITY DEFINER: any role may end its own backends, which the schema's owner often may not,
-- and nobody gains a right to end others.
create function @schema@.evict(keys text[], token bigint, owner text, deadline timestamptz) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $body$
declare
  -- Guards first, fences second. The other way round, a higher claim could land in between, and
  -- its holder's transaction would be taken for an old one.
  suspects text[] := array(select g.transaction_id from @schema@.fence_guards(keys) g);
  behind text[] := @schema@.fences_behind(keys, token, owner);
  suspect text;
  holder integer;
  denied integer[];
begin
  foreach suspect in array suspects loop
    -- Looked up at the last moment, because a pooled backend moves on to other people's work.
    select g.pid into holder from @schema@.fence_guards(behind) g where g.transaction_id = suspect;
    begin
      if found and clock_timestamp() < deadline then
        perform pg_terminate_backend(holder);
      end if;
    exception when insufficient_privilege then
      denied := denied || holder;
    end;
  end loop;

  if denied is not null then
    perform @schema@.fence_raise_busy(denied, true);
  end if;
end
$body$;
