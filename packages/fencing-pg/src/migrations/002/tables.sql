-- Version 2 adds tokens of several keys under one lock, and shared tokens. It alters no table of
-- version 1, because that would wait for every open guard, a frozen holder's included.
--
-- Why no write under an older token commits after a claim has:
--  1. A guard takes advisory locks in shared mode, and then finds its token's row in a snapshot that
--     is newer than those locks. Above READ COMMITTED it locks the row, which fails if the row has
--     changed. It keeps the locks until its transaction ends.
--  2. A claim ends a token by changing or deleting that row, and holds one of that guard's locks in
--     exclusive mode until it commits. So the guard's transaction has ended before the claim commits,
--     or the guard looks afterwards and finds no row.
--
--       Token             Its row        Its guard's locks                Which of them a claim takes
--       one key           fences         the key's                        that one
--       several keys      fence_groups   the group's                      that one, for any of its keys
--       shared or permit  fence_shares   the key's sharers', and its own  a writer the first, and the
--                                                                         permit's next holder the second
--  3. A claim works out those locks from rows that cannot change before it commits, because every
--     claim also takes the lock of each of its keys and permits, and then reads the rows again.
--  4. Prune removes what leads a claim to a lock only while it holds that lock itself.

-- A token of several keys, for as long as it is current for all of them. `id` is its advisory lock.
create table @schema@.fence_groups (
  id bigint primary key,
  token bigint not null,
  owner text not null,
  keys text[] collate "C" not null,
  -- What fence_marks gives for the keys, kept so that a guard's work does not grow with their number.
  marks text[] not null,
  claimed_at timestamptz not null
)
-- Keeps a row whole and uncompressed where it fits a page, so that a guard reads it in one go.
with (toast_tuple_target = 8160);
alter table @schema@.fence_groups alter marks set storage external;

-- A key's row in `fences` leads to its group, which has the same token and owner. That holds because
-- whoever changes or deletes the row ends the group. Tokens made by hand may have both in common, and
-- hashes may collide, so a search by holder also compares the keys.
create function @schema@.fence_holder(token bigint, owner text) returns bigint
language sql immutable return pg_catalog.hashtextextended(owner collate "C", token);

create index fence_groups_holder on @schema@.fence_groups (@schema@.fence_holder(token, owner));

-- The groups that any of the keys are in. `holders` are those of the keys' rows in `fences`.
create function @schema@.fence_groups_of(keys text[], holders bigint[]) returns setof @schema@.fence_groups
language sql stable as $body$
  select * from @schema@.fence_groups g where @schema@.fence_holder(g.token, g.owner) = any ($2) and g.keys && $1
$body$;

-- The same for one key, given its row in `fences`.
create function @schema@.fence_group_of(key text, token bigint, owner text) returns setof @schema@.fence_groups
language sql stable as $body$
  select * from @schema@.fence_groups g
  where @schema@.fence_holder(g.token, g.owner) = @schema@.fence_holder($2, $3) and $1 = any (g.keys)
$body$;

-- The keys that sharers hold. Such a key has no row in `fences`, so no exclusive guard passes.
create table @schema@.fence_shared_keys (
  key text collate "C" primary key,
  last_exclusive bigint not null
);

-- Each shared token that may write. `permits` is sorted, and empty unless it is a semaphore's.
create table @schema@.fence_shares (
  key text collate "C",
  token bigint check (token between 1 and 9007199254740991),
  owner text collate "C",
  permits integer[] not null,
  claimed_at timestamptz not null,
  primary key (key, token, owner)
);

-- The last holder of each permit.
create table @schema@.fence_permits (
  key text collate "C",
  permit integer,
  token bigint not null,
  owner text collate "C" not null,
  primary key (key, permit)
) with (fillfactor = 80);
