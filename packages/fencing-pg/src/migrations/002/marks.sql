-- A guard tells protected tables which keys it covers by leaving a mark for each in a setting that
-- lasts as long as its locks: a rollback to a savepoint undoes both. The marks are spread over 16
-- settings, so that adding or finding one stays cheap when there are many.
create function @schema@.fence_mark_setting(lock_id bigint) returns text
language sql stable return pg_catalog.concat('fencing.guarded_', lock_id & 15);

-- A shared guard's mark is the start of an exclusive one's, so a search for it finds either.
create function @schema@.fence_mark(lock_id bigint, is_exclusive boolean) returns text
language sql stable return pg_catalog.concat('<', lock_id, case when is_exclusive then '>x' else '>' end);

-- The exclusive marks of the keys, as pairs of a setting and the text to add to it.
create function @schema@.fence_marks(keys text[]) returns text[]
language plpgsql as $body$
declare
  key text;
  lock_id bigint;
  marks text[];
begin
  -- Few keys rarely have a setting in common, so gathering their marks would not repay a query.
  if cardinality(keys) <= 8 then
    foreach key in array keys loop
      lock_id := @schema@.fence_lock(key);
      marks := marks || array[[@schema@.fence_mark_setting(lock_id), @schema@.fence_mark(lock_id, true)]];
    end loop;
    return marks;
  end if;
  return array(
    select array[@schema@.fence_mark_setting(id), string_agg(@schema@.fence_mark(id, true), '')]
    from (select @schema@.fence_lock(k) from unnest(keys) k) ids (id)
    group by @schema@.fence_mark_setting(id)
  );
end
$body$;

-- Leaves a mark, and counts `weight` against the transaction's limit, which is half of the lock table.
-- Returns false, and does neither, if the mark is there already.
create function @schema@.fence_add_mark(lock_id bigint, is_exclusive boolean, weight integer)
returns boolean language plpgsql as $body$
declare
  setting text := @schema@.fence_mark_setting(lock_id);
  mark text := @schema@.fence_mark(lock_id, is_exclusive);
  marks text := coalesce(current_setting(setting, true), '');
  held integer := coalesce(nullif(current_setting('fencing.guard_count', true), '')::integer, 0) + weight;
  allowed integer;
begin
  -- Unlike strpos, this does not count the characters in front of the match.
  if split_part(marks, mark, 1) <> marks then
    return false;
  end if;
  if held > 1000 then
    allowed := greatest(
      1000, current_setting('max_locks_per_transaction')::integer * current_setting('max_connections')::integer / 2
    );
    if held > allowed then
      raise exception 'one transaction can be guarded by at most % tokens', allowed
        using errcode = 'ZF007',
          hint = 'A token counts once for every 8 keys, and a shared one twice. '
            'Split the transaction, or raise max_locks_per_transaction.';
    end if;
  end if;
  marks := set_config(setting, marks || mark, true);
  marks := set_config('fencing.guard_count', held::text, true);
  return true;
end
$body$;
