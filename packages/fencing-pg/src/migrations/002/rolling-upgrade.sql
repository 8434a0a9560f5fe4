-- Release 0.1 goes on running during a rolling upgrade. What it calls now leads to the new routines.

create or replace procedure @schema@.fence_guard_key(key text, token bigint, owner text, note boolean)
language plpgsql as $body$
begin
  call @schema@.fence_guard_one(key, token, owner, note);
end
$body$;

create or replace function @schema@.fence_try_claims(
  claims integer[], keys text[], tokens bigint[], owners text[], timeout_ms integer
) returns text language sql return @schema@.fence_claim_many(claims, keys, tokens, owners, null, timeout_ms);

-- A call that began before this migration committed finishes with version 1's code. Such a guard is
-- safe, since every claim still takes its keys' locks. Such a claim or prune knows nothing of groups and
-- sharers, so it is stopped with a lock timeout, after which 0.1 claims again and gets the new code.

-- Only version 1's claim calls this, just before it moves fences.
create or replace function @schema@.fence_wait_until(deadline timestamptz) returns integer
language plpgsql as $body$
begin
  raise lock_not_available;
end
$body$;

create function @schema@.fence_refuse_old_move() returns trigger
language plpgsql @as_owner@ as $body$
begin
  if exists (select from @schema@.fence_group_of(old.key, old.token, old.owner))
    or exists (select from @schema@.fence_shared_keys s where s.key = new.key)
  then
    raise exception 'the fence of % can be changed only by claim and prune', to_json(coalesce(old.key, new.key))
      using errcode = 'lock_not_available';
  end if;
  return null;
end
$body$;

declare
  protected record;
  usual_timeout text := current_setting('lock_timeout');
begin
  -- Version 1's triggers go on protecting their table, but now call their function for every row.
  -- They are replaced where that is possible at once, so that no open transaction holds this up.
  perform set_config('lock_timeout', '100ms', true);
  for protected in
    select * from @schema@.protected_tables() p
    -- Protecting again would overwrite a child table's own key, and undo ENABLE ALWAYS or DISABLE.
    where not exists (
      select from @schema@.fence_family(p.target) f
      left join @schema@.protected_tables() child on child.target = f.member
      where not f.inherits_triggers and child.key is distinct from p.key
        or exists (select from pg_trigger t where t.tgrelid = f.member and t.tgenabled <> 'O')
    )
  loop
    begin
      perform @schema@.fence_protect(protected.target, protected.key, false);
    exception when lock_not_available or deadlock_detected or insufficient_privilege then
      raise notice 'protect % again to make its writes faster', protected.target;
    end;
  end loop;

  -- This waits for claims that are committing, and for no guard.
  perform set_config('lock_timeout', '5s', true);
  create trigger refuse_old_move after insert or update of token, owner or delete on @schema@.fences
  for each row when (current_setting('fencing.moving', true) is distinct from 'on')
  execute function @schema@.fence_refuse_old_move();
  perform set_config('lock_timeout', usual_timeout, true);
end;
