import { createHash } from 'node:crypto';
import { isRecovering, type Mark, readMark } from '../../packages/lock/src/quorum/mark.ts';
import { NAMES } from './names.ts';
import type { Simulation } from './simulation.ts';

const sources = new Map<string, string>();
const digests = new Map<string, string>();

/** A script's SHA-1, by which `EVALSHA` can then ask for it. */
export function digestOf(script: string): string {
  let sha = digests.get(script);
  if (!sha) {
    sha = createHash('sha1').update(script).digest('hex');
    digests.set(script, sha);
    sources.set(sha, script);
  }
  return sha;
}

const DELETE = `for _, key in ipairs(KEYS) do redis.call('DEL', key) end`;
const ADD = `redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])`;
const SCORES = `return redis.call('ZRANGE', KEYS[1], '0', '-1', 'WITHSCORES')`;
const COPY = `
  for _, key in ipairs(KEYS) do
    redis.call('DEL', key .. ARGV[2])
    redis.call('COPY', key .. ARGV[1], key .. ARGV[2])
  end`;
const LOOK = `
  local seen = {}
  for i, key in ipairs(KEYS) do
    seen[i] = { redis.call('PTTL', key), redis.call('TYPE', key).ok == 'zset' and redis.call('ZCARD', key) or 0 }
  end
  return seen`;
/** Goes after a key's name, for its copy in the snapshot. */
const SAVED = '\0saved';

type Strings = readonly string[];

export interface ScriptCall {
  readonly sha: string;
  readonly keys: Strings;
  readonly args: Strings;
  /** Whether it is an `EVAL`, which leaves the script in the node's cache. */
  readonly loads: boolean;
}

export interface Remnant {
  readonly key: string;
  /** -1 for a key that never expires. */
  readonly ttlMs: number;
  readonly members: number;
}

/** One node: a key prefix on the real Redis, with a process, a clock, a script cache and channels of its own. */
export class VirtualNode {
  readonly name: string;
  readonly prefix: string;
  readonly scripts = new Set<string>();
  readonly channels = new Map<string, (message: string) => void>();
  /** A restart ends every socket to the node. */
  restarts = 0;
  /** When it last lost its data or went back to a snapshot. */
  forgotAt = -Infinity;
  /** The counters that it had each time that it went back to a snapshot. */
  readonly restoredCounters: { key: string; counter: number; at: number }[] = [];
  /** Whether it has not been founded since it was last without a mark. */
  isUnfounded = true;
  /** Called just before the node counts as founded. */
  onFounding = (): void => {};
  readonly #simulation: Simulation;
  readonly #index: number;
  readonly #epochMs: number;
  readonly #touched = new Set<string>();
  #processes = 0;
  /** As a locker last read it, if the node has forgotten nothing since. */
  #mark: Mark | undefined;
  #hasMarkInSnapshot = false;

  constructor(simulation: Simulation, seed: number, index: number, epochMs: number) {
    this.name = 'ABCDE'.charAt(index);
    this.prefix = `${seed}${this.name}:`;
    this.#simulation = simulation;
    this.#index = index;
    this.#epochMs = epochMs;
  }

  /** Whether a lease may have been able to take its keys back here at any time since then. */
  tookReclaimsSince(time: number): boolean {
    return !this.#mark || isRecovering(this.#mark, this.#epochMs + time - 1);
  }

  /** `onReply` gets the script's reply or an error. */
  call({ sha, keys, args, loads }: ScriptCall, onReply: (reply: unknown) => void): void {
    if (loads) this.scripts.add(sha);
    if (!this.scripts.has(sha)) {
      onReply(new Error('NOSCRIPT No matching script'));
      return;
    }
    this.#run(sources.get(sha) as string, keys, args, (reply) => {
      if (args[0] === 'mark') this.#noteMark(readMark(JSON.parse(String(reply)).mark));
      onReply(reply);
    });
  }

  addToSortedSet(key: string, score: number, member: string): void {
    this.#run(ADD, [key], [`${score}`, member]);
  }

  /** Loses one key before its time. */
  evict(key: string): void {
    this.#simulation.log(() => `${this.name} loses ${JSON.stringify(key)}`);
    this.#run(DELETE, [key], []);
  }

  wipe(): void {
    this.#forget('loses all its data', false);
    this.#run(DELETE, [...this.#touched], []);
  }

  takeSnapshot(): void {
    this.#simulation.log(() => `${this.name} takes a snapshot`);
    this.#hasMarkInSnapshot = this.#mark !== undefined;
    this.#run(COPY, [...this.#touched], ['', SAVED]);
  }

  loadSnapshot(): void {
    this.#forget('goes back to its snapshot', this.#hasMarkInSnapshot);
    this.#run(COPY, [...this.#touched], [SAVED, '']);
    const at = this.#simulation.now;
    this.#run(SCORES, [NAMES.whole.counters], [], (reply) => {
      const fields = reply as string[];
      for (let i = 0; i < fields.length; i += 2) {
        const key = (fields[i] as string).slice(this.prefix.length);
        this.restoredCounters.push({ key, counter: Number(fields[i + 1]), at });
      }
    });
  }

  /** Another process takes over, and has the same scripts. */
  failOver(): void {
    this.#simulation.log(() => `${this.name} has a new process`);
    this.#processes++;
  }

  restart(): void {
    this.failOver();
    this.restarts++;
    this.scripts.clear();
    this.channels.clear();
  }

  /** What is there now of these keys: by default, of all that any script was given. */
  remnants(keys: Strings = [...this.#touched]): Promise<Remnant[]> {
    return new Promise((resolve) => {
      this.#run(LOOK, keys, [], (reply) => {
        const seen = (reply as number[][]).map(([ttlMs, members], i) => ({ key: keys[i], ttlMs, members }));
        const remnants = seen.filter(({ ttlMs }) => ttlMs !== -2) as Remnant[];
        this.#simulation.at(this.#simulation.now, undefined, () => resolve(remnants));
      });
    });
  }

  #forget(how: string, keepsMark: boolean): void {
    this.#simulation.log(() => `${this.name} ${how}`);
    this.forgotAt = this.#simulation.now;
    this.#mark = undefined;
    this.isUnfounded ||= !keepsMark;
  }

  #noteMark(mark: Mark | undefined): void {
    this.#mark = mark;
    if (!this.isUnfounded || mark?.state !== 'founded' || mark.process !== this.#runId) return;
    this.onFounding();
    this.isUnfounded = false;
  }

  get #runId(): string {
    return `${this.#index}${`${this.#processes}`.padStart(11, '0')}`;
  }

  #run(script: string, keys: Strings, args: Strings, onReply: (reply: unknown) => void = () => {}): void {
    const { now } = this.#simulation;
    for (const key of keys) this.#touched.add(key);
    const wallUs = Math.floor((this.#epochMs + now) * 1000);
    this.#simulation.send({
      script,
      keys: keys.map((key) => this.prefix + key),
      args: [...args, this.#runId, `${wallUs}`, `${Math.floor(now)}`],
      onReply: (outcome) => {
        const [reply, ...published] = outcome as [unknown, ...string[]];
        onReply(reply);
        for (let i = 0; i < published.length; i += 2) {
          this.channels.get(published[i] as string)?.(published[i + 1] as string);
        }
      },
    });
  }
}
