-- The documented functions. Those of version 1 keep their signatures, and take only exclusive tokens.

create or replace function @schema@.guard(keys text[], token bigint, owner text) returns void
language sql return @schema@.fence_guard(keys, token, owner, null);

create function @schema@.guard_shared(key text, token bigint, owner text, permits integer[] default '{}')
returns void language sql return @schema@.fence_guard(array[key], token, owner, coalesce(permits, '{}'));

create or replace function @schema@.claim(
  keys text[], token bigint, owner text, deadline timestamptz default clock_timestamp() + interval '10 s'
) returns void language sql return @schema@.fence_claim(keys, token, owner, null, deadline);

create function @schema@.claim_shared(
  key text, token bigint, owner text, permits integer[] default '{}',
  deadline timestamptz default clock_timestamp() + interval '10 s'
) returns void language sql return @schema@.fence_claim(array[key], token, owner, coalesce(permits, '{}'), deadline);

create or replace function @schema@.evict(keys text[], token bigint, owner text, deadline timestamptz)
returns void language sql return (
  select @schema@.fence_raise_busy(e.denied, true)
  from @schema@.fence_evict(keys, token, owner, null, deadline) e where e.denied is not null
);

create function @schema@.evict_shared(key text, token bigint, owner text, permits integer[], deadline timestamptz)
returns void language sql return (
  select @schema@.fence_raise_busy(e.denied, true)
  from @schema@.fence_evict(array[key], token, owner, coalesce(permits, '{}'), deadline) e where e.denied is not null
);

create or replace function @schema@.protect(target regclass, key jsonb) returns void
language sql return @schema@.fence_protect(target, key, false);

create function @schema@.protect_shared(target regclass, key jsonb) returns void
language sql return @schema@.fence_protect(target, key, true);
