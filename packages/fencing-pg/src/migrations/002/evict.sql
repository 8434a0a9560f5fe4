-- The open transactions that guard with any of the locks, or whose client fell silent in mid-claim.
create function @schema@.fence_blockers(locks bigint[])
returns table (lock_id bigint, pid integer, transaction_id text, is_shared boolean)
language sql set search_path = pg_catalog, pg_temp as $body$
  select * from @schema@.fence_held_locks() h
  where h.lock_id = any (locks)
    and (h.is_shared or h.pid in (select a.pid from pg_stat_activity a where a.wait_event = 'ClientRead'))
$body$;

-- Ends the backends in a claim's way, unless the deadline has passed. Gives those that it ended, and
-- those that it may not end. Not SECURITY DEFINER: any role may end its own backends, which the
-- schema's owner often may not, and nobody gains a right to end others.
create function @schema@.fence_evict(
  keys text[], token bigint, owner text, permits integer[], deadline timestamptz,
  out evicted integer[], out denied integer[]
) language plpgsql set search_path = pg_catalog, pg_temp as $body$
declare
  -- Locks first, fences second. The other way round, a higher claim could land in between, and
  -- its holder's transaction would be taken for an old one.
  held_before text[] := array(select h.transaction_id || ' ' || h.lock_id from @schema@.fence_held_locks() h);
  survey @schema@.fence_survey := @schema@.fence_survey_token(keys, token, owner, permits);
  suspect text;
  holder integer;
begin
  perform @schema@.fence_refuse_if_stale(survey.key, survey.current, token, owner);
  for suspect in
    select distinct b.transaction_id from @schema@.fence_blockers(survey.locks || survey.shared_lock) b
    where b.transaction_id || ' ' || b.lock_id = any (held_before)
      -- That would be another sharer's claim, which is in nobody's way.
      and (b.is_shared and b.lock_id = survey.shared_lock) is not true
  loop
    -- Looked up at the last moment, because a pooled backend moves on to other people's work.
    select h.pid into holder from @schema@.fence_held_locks() h where h.transaction_id = suspect;
    begin
      if found and clock_timestamp() < deadline and pg_terminate_backend(holder) then
        evicted := evicted || holder;
      end if;
    exception when insufficient_privilege then
      denied := denied || holder;
    end;
  end loop;
end
$body$;

-- Evicts, unless `evict_before` is null, and then claims. It is one call, so that the old holder has no
-- round trip in which to begin another transaction. It gives the evicted backends as JSON. If it has
-- evicted any and is then refused, it raises ZF003, with those backends as `evicted` in the DETAIL.
create function @schema@.fence_contest(
  keys text[], token bigint, owner text, permits integer[], evict_before timestamptz, wait_until timestamptz
) returns text language plpgsql set search_path = pg_catalog, pg_temp as $body$
declare
  evicted integer[];
  denied integer[];
  detail text;
begin
  if evict_before is not null then
    select * into evicted, denied from @schema@.fence_evict(keys, token, owner, permits, evict_before);
  end if;
  if denied is not null then
    perform @schema@.fence_raise_busy(denied, true);
  end if;
  perform @schema@.fence_claim(keys, token, owner, permits, wait_until);
  return to_json(evicted);
exception when sqlstate 'ZF001' or sqlstate 'ZF003' then
  if evicted is null then
    raise;
  end if;
  get stacked diagnostics detail = pg_exception_detail;
  raise exception '%', sqlerrm using errcode = 'ZF003',
    detail = jsonb_build_object('pids', '{}'::integer[], 'denied', false, 'evicted', evicted) || detail::jsonb;
end
$body$;
