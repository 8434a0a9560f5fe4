import { readFileSync } from 'node:fs';
import type { Redis } from 'ioredis';
import type { Choices } from './plan.ts';
import { Schedule } from './schedule.ts';
import { installSeededRandomness } from './seeded-randomness.ts';
import type { Command } from './simulation.ts';

const SHIM = readFileSync(new URL('shim.lua', import.meta.url), 'utf8');

/** Runs schedules side by side, so that they share their round trips to Redis and nothing else. */
export class Runner {
  scriptCalls = 0;
  readonly #redis: Redis;
  readonly #choices: Choices;
  readonly #shimmed = new Map<string, string>();
  #rejections: unknown[] = [];

  constructor(redis: Redis, choices: Choices) {
    this.#choices = choices;
    this.#redis = redis;
    installSeededRandomness();
  }

  /** Resolves to the finished schedules, each with its violations. */
  async run(seeds: readonly number[], traced: boolean): Promise<Schedule[]> {
    const schedules = seeds.map((seed) => new Schedule(seed, traced, this.#choices));
    const onRejection = (error: unknown) => this.#rejections.push(error);
    process.on('unhandledRejection', onRejection);
    try {
      await this.#play(schedules);
    } finally {
      process.off('unhandledRejection', onRejection);
    }

    const [error] = this.#rejections.splice(0);
    if (error === undefined) return schedules;
    // Node does not say whose rejection it was, so each seed has to run alone.
    if (seeds.length > 1) {
      const alone: Schedule[] = [];
      for (const seed of seeds) alone.push(...(await this.run([seed], traced)));
      return alone;
    }
    schedules[0]?.world.violations.unshift(`uncaught: ${Object(error).stack ?? error}`);
    return schedules;
  }

  async #play(schedules: Schedule[]): Promise<void> {
    for (let running = schedules; running.length > 0;) {
      const commands: Command[] = [];
      const unfinished: Schedule[] = [];
      for (const schedule of running) {
        const wanted = await schedule.advance().catch((error) => {
          this.#rejections.push(error);
          return [];
        });
        if (wanted.length > 0) unfinished.push(schedule);
        commands.push(...wanted);
      }
      await this.#execute(commands);
      running = unfinished;
    }
    await this.#redis.flushall();
  }

  async #execute(commands: Command[]): Promise<void> {
    const pipeline = this.#redis.pipeline();
    for (const { script, keys, args } of commands) {
      const sha = this.#shimmed.get(script) ?? (await this.#load(script));
      pipeline.evalsha(sha, keys.length, ...keys, ...args);
    }
    const replies = (await pipeline.exec()) ?? [];
    for (const [index, [error, reply]] of replies.entries()) {
      // No script has cause to fail, as a virtual node is never out of memory.
      if (error) throw error;
      commands[index]?.onReply(reply);
    }
    this.scriptCalls += commands.length;
  }

  async #load(script: string): Promise<string> {
    const source = SHIM.replace('--[[SCRIPT]]', () => script);
    const sha = (await this.#redis.script('LOAD', source)) as string;
    this.#shimmed.set(script, sha);
    return sha;
  }
}
