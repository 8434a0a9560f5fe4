create function @schema@.fence_store_write(written text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $body$
begin
  -- Without the lock, the upsert would wait for another open transaction of the same holder.
  if not current_setting('transaction_read_only')::boolean
    and pg_try_advisory_xact_lock(~ @schema@.fence_lock(written))
  then
    insert into @schema@.fence_writes values (written, clock_timestamp())
    on conflict (key) do update set written_at = excluded.written_at;
  end if;
end
$body$;

-- Tells prune that the key is in use. Never waits for, and never fails, the transaction it is in.
create function @schema@.fence_note_write(written text) returns void
language plpgsql set search_path = pg_catalog, pg_temp as $body$
begin
  if current_setting('transaction_isolation') <> 'read committed' then
    -- No look first: at SERIALIZABLE, a read here would make other keys' notes conflict with this one.
    begin
      perform @schema@.fence_store_write(written);
    exception when serialization_failure then
      -- Another transaction has just noted it.
    end;
  elsif not exists (
    select from @schema@.fence_writes w
    where w.key = written and w.written_at > clock_timestamp() - interval '100 ms'
  ) then
    perform @schema@.fence_store_write(written);
  end if;
end
$body$;
