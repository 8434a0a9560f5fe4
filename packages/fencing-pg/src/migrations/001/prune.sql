-- Deletes one page of idle fences. Call it again with `resume_after`, in a new transaction, until
-- that is null: each key takes a slot in the server's lock table, which is small and shared.
create function @schema@.prune(
  older_than interval, after text default '', out deleted integer, out resume_after text
)
language plpgsql security definer set search_path = pg_catalog, pg_temp
set enable_seqscan = off set jit = off as $body$
declare
  cutoff timestamptz := clock_timestamp() - older_than;
  -- Tokens follow the clock. One from the future would lift the floor above everybody's next token.
  token_cutoff bigint := extract(epoch from cutoff) * 1000000;
  page text[];
  highest bigint;
begin
  perform @schema@.fence_require_read_committed();
  if (older_than >= interval '0') is not true then
    raise exception 'older_than must be zero or more' using errcode = 'invalid_parameter_value';
  end if;

  page := array(
    select f.key from @schema@.fences f
    where f.key > after and f.claimed_at < cutoff and f.token < token_cutoff
    order by f.key limit 256
  );
  resume_after := page[256];
  -- A key that is being guarded or claimed is in use.
  page := array(select k from unnest(page) k where pg_try_advisory_xact_lock(@schema@.fence_lock(k)));

  -- Judged again under the locks: a claim or a write may have come in between.
  with gone as (
    delete from @schema@.fences f
    where f.key = any (page) and f.claimed_at < cutoff and f.token < token_cutoff
      and coalesce((select w.written_at < cutoff from @schema@.fence_writes w where w.key = f.key), true)
    returning f.key, f.token
  ), forgotten as (
    delete from @schema@.fence_writes w where w.key = any (array(select key from gone))
  )
  select count(*), max(token) into deleted, highest from gone;

  insert into @schema@.fence_floor as l (token) select highest where deleted > 0
  on conflict (only_row) do update set token = highest where l.token < highest;
end
$body$;
