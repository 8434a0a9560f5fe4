-- Installs or upgrades the fence of @fenced-redlock/fencing-pg. It is one statement, so it is atomic
-- under any migration tool, and it changes nothing that is already in place.
do $install$
declare
  installed integer := 0;
  fence_owner regrole := (select oid from pg_roles where rolname = current_user);
  added record;
  routine_name text;
  role_name text;
begin
  -- The fence rests on advisory locks that exclude, and on a new snapshot for each statement.
  if version() ~ @other_engines@ then
    raise exception 'the fence is safe only on PostgreSQL, and this is %', version() using errcode = 'ZF006';
  end if;
  perform pg_advisory_xact_lock(@seed@);
  if not exists (
    select from pg_locks where locktype = 'advisory' and (classid::bigint << 32 | objid::bigint) = @seed@
  ) then
    raise exception 'the fence is safe only on PostgreSQL, and advisory locks have no effect in %', version()
      using errcode = 'ZF006';
  end if;

  -- Reading the catalogs, unlike a cached look-up, sees what a racing install has just committed.
  select p.proowner into added from pg_proc p join pg_namespace n on n.oid = p.pronamespace
  where n.nspname = @schema_name@ and p.proname = 'fence_version';
  if found then
    fence_owner := added.proowner;
    installed := @schema@.fence_version();
  -- IF NOT EXISTS would demand the right to create schemas even when this one exists.
  elsif not exists (select from pg_namespace where nspname = @schema_name@) then
    create schema @schema@;
  end if;

  if installed > @version@ then
    raise exception 'the fence is at version %, and this script knows only version @version@', installed
      using errcode = 'ZF005';
  elsif installed < @version@ then
    if not pg_has_role(fence_owner, 'usage') then
      raise exception 'the fence is at version %, and only its owner, %, can upgrade it to version @version@',
        installed, fence_owner using errcode = 'insufficient_privilege';
    end if;

@migrations@

    create or replace function @schema@.fence_version() returns integer language sql stable return @version@;

    -- What is new belongs to the fence's owner, also if a superuser has made it, and is not public.
    for added in select * from (values @objects@) objects (version, kind, name) where version > installed loop
      execute format('alter %s %I.%I owner to %s', added.kind, @schema_name@, added.name, fence_owner);
      if added.kind <> 'type' then
        execute format('revoke all on %s %I.%I from public', added.kind, @schema_name@, added.name);
      end if;
    end loop;

    -- Whoever could call a routine can call the new ones that do its work.
    for added in
      select heirs.name, case a.grantee when 0 then 'public' else a.grantee::regrole::text end as grantee
      from (values @heirs@) heirs (version, name, ancestor)
      join pg_proc p on p.proname = heirs.ancestor
      join pg_namespace n on n.oid = p.pronamespace and n.nspname = @schema_name@
      cross join aclexplode(p.proacl) a
      where heirs.version > installed
    loop
      execute format('grant execute on routine %I.%I to %s', @schema_name@, added.name, added.grantee);
    end loop;
  end if;

  foreach role_name in array array[@grantees@]::text[] loop
    execute format('grant usage on schema %I to %I', @schema_name@, role_name);
    foreach routine_name in array array[@application_routines@] loop
      execute format('grant execute on routine %I.%I to %I', @schema_name@, routine_name, role_name);
    end loop;
  end loop;
end
$install$;
