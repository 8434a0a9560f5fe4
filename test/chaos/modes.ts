import { CHECKS, CHECKS_WITH_HOLDERS, type Checks, overlappingHolders } from './checker.ts';
import { type Fault, freezeAfterRead, freezeBeforeOverwrite, LAYERS, type Layer } from './faults.ts';
import type { Turn } from './history.ts';
import { flushUnderHolders, RESTARTS } from './restarts.ts';

/** A kind of run: what goes wrong in it, and what must hold all the same. */
export interface Mode {
  name: 'fenced' | 'unfenced' | 'restarts';
  title: string;
  /** Goes first and alone, so that even the shortest run meets the fault that the mode is about. */
  opening: { layer: string; kind: string; fault: Fault };
  layers: Record<string, Layer>;
  checks: Checks;
  /** Whether the latest turns show a violation already, so that no more faults are needed. */
  hasFailed?: (turns: Turn[]) => boolean;
}

const fenced: Mode = {
  name: 'fenced',
  title: 'Fenced run',
  opening: { layer: 'Workers', kind: 'worker frozen after its read', fault: freezeAfterRead },
  layers: LAYERS,
  checks: CHECKS,
};

export const MODES: Record<Mode['name'], Mode> = {
  fenced,
  unfenced: {
    ...fenced,
    name: 'unfenced',
    title: 'Unfenced run',
    opening: { ...fenced.opening, fault: freezeBeforeOverwrite },
  },
  restarts: {
    name: 'restarts',
    title: 'Run of restarts',
    opening: { layer: 'Redis', kind: 'all nodes flushed under holders', fault: flushUnderHolders },
    layers: { Redis: RESTARTS },
    checks: CHECKS_WITH_HOLDERS,
    hasFailed: (turns) => !overlappingHolders({ turns }).next().done,
  },
};
