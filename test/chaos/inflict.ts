import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../random.ts';
import type { Fault, Layer } from './faults.ts';
import { nowMs } from './history.ts';
import type { Mode } from './modes.ts';
import { LEASE_MS, type Stage } from './stage.ts';

const LATEST_TURNS = 1000;

/** Inflicts a mode's faults for about `seconds`, and resolves when the last has healed. */
export async function inflictFaults(stage: Stage, mode: Mode, seed: string, seconds: number): Promise<void> {
  const endMs = nowMs() + seconds * 1000;
  const hasFailed = () => mode.hasFailed?.([...stage.recording.turns.values()].slice(-LATEST_TURNS));

  async function inflict(layer: string, kind: string, fault: Fault, random: Random) {
    const startMs = nowMs();
    const label = await fault(stage, random, LEASE_MS * random.between(1.5, 3.5));
    stage.recording.faults.push({ layer, kind, label, startMs, endMs: nowMs() });
  }

  async function runLayer([name, { restMs, faults }]: [string, Layer]) {
    const random = new Random(`${seed}/${name}`);
    for (;;) {
      // Dealt like cards, and with rests of at most half the run, so that a short one meets many kinds.
      for (const [kind, fault] of random.sample(Object.entries(faults))) {
        const pauseMs = Math.min(random.between(...restMs), seconds * 500);
        if (nowMs() + pauseMs > endMs || hasFailed()) return;
        await sleep(pauseMs);
        await inflict(name, kind, fault, random);
      }
    }
  }

  const { layer, kind, fault } = mode.opening;
  await inflict(layer, kind, fault, new Random(seed));
  await Promise.all(Object.entries(mode.layers).map(runLayer));
  if (!hasFailed()) await sleep(Math.max(0, endMs - nowMs()));
}
