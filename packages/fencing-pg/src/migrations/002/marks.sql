-- A guard tells protected tables which keys it covers by leaving a mark for each in a setting that
-- lasts as long as its locks: a rollback to a savepoint undoes both. The marks are spread over 16
-- settings, so that adding or finding one stays cheap when there are many.
create function @schema@.fence_mark_setting(lock_id bigint) returns text
language sql immutable return 'fencing.guarded_' || (lock_id & 15)::text;

-- A shared guard's mark is the start of an exclusive one's, so a search for it finds either.
create function @schema@.fence_mark(lock_id bigint, is_exclusive boolean) returns text
language sql immutable return '<' || lock_id::text || case when is_exclusive then '>x' else '>' end;

-- The exclusive marks of the keys, as pairs of a setting and the text to add to it.
create function @schema@.fence_marks(keys text[]) returns text[]
language plpgsql as $body$
begin
  return array(
    select array[@schema@.fence_mark_setting(id), string_agg(@schema@.fence_mark(id, true), '')]
    from (select @schema@.fence_lock(key) from unnest(keys) key) ids (id)
    group by @schema@.fence_mark_setting(id)
  );
end
$body$;

-- Leaves a mark, and counts the guard's locks against the transaction's limit.
-- Returns false, and does neither, if the mark is there already.
create function @schema@.fence_add_mark(lock_id bigint, is_exclusive boolean, lock_count integer)
returns boolean language plpgsql as $body$
declare
  setting text := @schema@.fence_mark_setting(lock_id);
  mark text := @schema@.fence_mark(lock_id, is_exclusive);
  marks text := coalesce(current_setting(setting, true), '');
  held integer := coalesce(nullif(current_setting('fencing.guard_locks', true), '')::integer, 0) + lock_count;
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
          hint = 'Use fewer tokens with more keys each, split the transaction, or raise max_locks_per_transaction.';
    end if;
  end if;
  marks := set_config(setting, marks || mark, true);
  marks := set_config('fencing.guard_locks', held::text, true);
  return true;
end
$body$;
