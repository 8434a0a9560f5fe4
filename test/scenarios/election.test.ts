import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { addDocumentedUser } from '../deployments/acl-rules.ts';
import { until } from '../servers/index.ts';
import { connect, DEPOSIT } from '../support/bank.ts';
import { failure } from '../support/failure.ts';
import { writesUnder } from '../support/kinds.ts';
import { aborted, connectedLocker, found, onAll, proxiesTo } from '../support/lockers.ts';
import { useServers } from '../support/processes.ts';
import { disconnect, LONG } from '../support/rivals.ts';

const { servers, newLocker, newBank } = useServers(3);

beforeEach(() => found(servers.nodes));

/** Campaigns until it is stopped or the test ends. `terms` has the token of each of its terms. */
function campaign(locker, key, options, work) {
  const [resign, terms] = [new AbortController(), []];
  const ended = locker.lead(key, { ...options, signal: resign.signal }, (token) => {
    terms.push(token);
    return work(token);
  });
  ended.catch(() => {});
  function stop() {
    resign.abort();
    return ended;
  }
  onTestFinished(stop);
  /** Waits for that many terms, and fails at once if `lead` does. */
  const untilTerms = (count) => Promise.race([ended, until(`term ${count}`, () => terms[count - 1])]);
  return { terms, stop, untilTerms };
}

/** The labels that a watcher has seen, with the state for a key that is not held. */
function follow(locker, key) {
  const seen = [];
  (async () => {
    for await (const status of locker.watch(key)) seen.push(status.label ?? status.state);
  })();
  return { seen, sees: (label) => until(`the watcher to see ${label}`, () => seen.at(-1) === label) };
}

test('a leader that is cut off for two leases is replaced, and leads again once it is healed', async () => {
  const { fence, pool, rows } = await newBank();
  await pool.query('create table ticks (id serial, term bigint)');
  const ttlMs = 1500;
  const proxies = await proxiesTo(servers.nodes);
  let working = 0;
  let mostWorking = 0;
  async function tick(token) {
    mostWorking = Math.max(mostWorking, ++working);
    token.signal.addEventListener('abort', () => working--);
    for (; !token.signal.aborted; await sleep(20)) {
      await fence.fencedUpdate(token, 'insert into ticks (term) values ($1)', [token.value]);
    }
  }
  const follower = follow(newLocker(), 'cut off');
  const first = campaign(await connectedLocker(proxies, { fence }), 'cut off', { ttlMs, label: 'a' }, tick);
  await follower.sees('a');
  await first.untilTerms(1);
  const second = campaign(newLocker({ fence }), 'cut off', { ...LONG, label: 'b' }, tick);

  for (const proxy of proxies) proxy.stall();
  await Promise.all([sleep(2 * ttlMs), second.untilTerms(1), follower.sees('b')]);
  expect(await writesUnder(fence, first.terms[0])).toEqual(['STALE_TOKEN']);
  for (const proxy of proxies) proxy.resume();
  await until('the old leader to stand by', async () => (await newLocker().inspect('cut off')).waiters === 1);
  expect(first.terms).toHaveLength(1);

  await second.stop();
  await Promise.all([first.untilTerms(2), follower.sees('a')]);
  await first.stop();
  const written = await rows('select term::float8 from ticks order by id');
  const terms = written.map(({ term }) => term).filter((term, i, all) => term !== all[i - 1]);
  expect(terms).toEqual([first.terms[0].value, second.terms[0].value, first.terms[1].value]);
  expect(mostWorking).toBe(1);
});

test('a leader whose transaction is ended by forceRelease campaigns again', async () => {
  const { fence, backends } = await newBank({ graceMs: 10 });
  const leader = campaign(newLocker({ fence }), 'evicted', LONG, (token) =>
    leader.terms.length > 1
      ? aborted(token.signal)
      : fence.fencedTransaction(token, ({ query }) => query('select pg_sleep(40)')),
  );
  await until('the transaction', async () => (await backends("wait_event = 'PgSleep'")).length > 0);
  expect(await newLocker({ fence }).forceRelease('evicted')).toBe(true);
  await leader.untilTerms(2);
  expect(await writesUnder(fence, ...leader.terms)).toEqual(['STALE_TOKEN', 'written']);
});

test("an error of a leader's work ends its campaign, unless it is cut off from the nodes", async () => {
  const proxies = await proxiesTo(servers.nodes);
  const locker = await connectedLocker(proxies, { ...LONG, timeoutMs: 500 });
  let reconnect;
  const leading = locker.lead('failing', () => {
    if (reconnect) throw new Error('a bug');
    reconnect = disconnect(proxies);
    throw new Error('no network');
  });
  const outcome = failure(leading);
  await until('the outage', async () => reconnect && (await locker.inspect('failing')).state === 'unknown');
  reconnect();
  expect((await outcome).message).toBe('a bug');
});

test('a standby waits through an outage of Postgres, and leads after it', async () => {
  const { url } = await newBank();
  const [proxy] = await proxiesTo([{ url }]);
  const reconnect = disconnect([proxy]);
  const { fence } = connect(proxy.url);
  const leader = campaign(newLocker({ fence }), 'no fence', { ttlMs: 2000 }, (token) =>
    aborted(token.signal),
  );
  await until('several tries', () => proxy.attempts > 3);
  expect(leader.terms).toEqual([]);
  reconnect();
  expect(await writesUnder(fence, await leader.untilTerms(1))).toEqual(['written']);
});

test('a leader whose token was pruned campaigns again', async () => {
  const { fence } = await newBank();
  const leader = campaign(newLocker({ fence }), 'idle', LONG, async (token) => {
    if (leader.terms.length > 1) return aborted(token.signal);
    await until('the prune', () => fence.prune({ olderThanMs: 1 }));
    await fence.fencedUpdate(token, DEPOSIT);
  });
  await leader.untilTerms(2);
  expect(await writesUnder(fence, ...leader.terms)).toEqual(['STALE_TOKEN', 'written']);
});

test('a leader whose lease is adopted stands by until the adopter lets go', async () => {
  const { fence } = await newBank();
  const other = newLocker({ fence });
  const follower = follow(other, 'handed on');
  const leader = campaign(newLocker({ fence }), 'handed on', { ttlMs: 3000, label: 'a' }, (token) =>
    aborted(token.signal),
  );
  await leader.untilTerms(1);
  const adopted = await other.adopt(JSON.stringify(leader.terms[0]), { ...LONG, label: 'b' });
  await Promise.all([aborted(leader.terms[0].signal), follower.sees('b')]);
  expect(await writesUnder(fence, adopted)).toEqual(['written']);
  expect(leader.terms).toHaveLength(1);
  await adopted.release();
  await Promise.all([leader.untilTerms(2), follower.sees('a')]);
});

test.each([
  {
    fault: 'its messages are lost',
    async setUp() {
      const proxies = await proxiesTo(servers.nodes);
      const subscribers = () => onAll(servers.nodes, 'PUBSUB', 'CHANNELS', 'fenced-redlock:*');
      async function begin() {
        await until('its subscriptions', async () => (await subscribers()).every(({ length }) => length > 0));
        for (const proxy of proxies) proxy.silence('subscribers');
      }
      return { nodes: proxies, begin };
    },
  },
  {
    fault: 'it has no channel rights',
    setUp: async () => ({
      nodes: await Promise.all(servers.nodes.map((node) => addDocumentedUser(node, 'resetchannels'))),
    }),
  },
])('a watcher sees a change of holder although $fault', async ({ fault, setUp }) => {
  const { nodes, begin } = await setUp();
  const [holder, watcher] = [newLocker(LONG), await connectedLocker(nodes)];
  const first = await holder.acquireFenced(fault, { label: 'a' });
  const follower = follow(watcher, fault);
  await follower.sees('a');
  await begin?.();
  await first.release();
  await holder.acquireFenced(fault, { label: 'b' });
  await follower.sees('b');
});

test('a watcher says that it does not know while it is cut off, and then who holds', async () => {
  const proxies = await proxiesTo(servers.nodes);
  const follower = follow(await connectedLocker(proxies, { timeoutMs: 300 }), 'outage');
  await follower.sees('free');
  const reconnect = disconnect(proxies);
  await follower.sees('unknown');
  await newLocker(LONG).acquireFenced('outage', { label: 'a' });
  reconnect();
  await follower.sees('a');
});
