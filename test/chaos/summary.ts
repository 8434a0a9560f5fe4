import type { FaultRecord, Turn } from './history.ts';
import type { Mode } from './modes.ts';

const EXAMPLES_PER_CHECK = 2;

type Counts = Record<string, number>;

/** The totals of a run. They are all that is kept of a round once it has been checked. */
export class Summary {
  private readonly outcomes: Counts = {};
  private readonly writes: Counts = {};
  private readonly faults: Counts = {};
  private readonly errors: Counts = {};
  private readonly violations: Counts = {};
  private readonly examples: Record<string, string[]> = {};

  add(turns: Turn[], faults: FaultRecord[], errors: Counts, findings: Record<string, string[]>): void {
    for (const { outcome, workload } of turns) {
      count(this.outcomes, outcome);
      if (outcome === 'acknowledged') count(this.writes, workload);
    }
    for (const { kind } of faults) count(this.faults, kind);
    for (const [code, times] of Object.entries(errors)) count(this.errors, code, times);
    for (const [name, found] of Object.entries(findings)) {
      count(this.violations, name, found.length);
      this.examples[name] = [...(this.examples[name] ?? []), ...found].slice(0, EXAMPLES_PER_CHECK);
    }
  }

  get violated(): boolean {
    return sum(this.violations) > 0;
  }

  /** The totals so far, with the round under way. */
  progress(turns: Iterable<Turn>, faults: FaultRecord[]): string {
    const outcomes = { ...this.outcomes };
    for (const { outcome } of turns) count(outcomes, outcome);
    const faultCount = figure(sum(this.faults) + faults.length);
    return `${faultCount} faults, ${figure(outcomes.acknowledged)} writes acknowledged, ${figure(outcomes.stale)} refused as stale`;
  }

  table(): string {
    const { acknowledged, stale, failed, unknown } = this.outcomes;
    const errors = Object.entries(this.errors).map(([code, times]) => `${code} ${figure(times)}`);
    return [
      row('Faults', sum(this.faults)),
      ...rows('  ', this.faults),
      row('Tokens issued', sum(this.outcomes)),
      row('  write acknowledged', acknowledged),
      ...rows('    ', this.writes),
      row('  write refused as stale', stale),
      row('  failed otherwise', failed),
      row('  outcome unknown', unknown),
      `Errors seen: ${errors.sort().join(', ') || 'none'}`,
      '',
      ...Object.keys(this.violations).flatMap((name) => [
        row(name, this.violations[name] ? `VIOLATED × ${figure(this.violations[name])}` : 'ok'),
        ...(this.examples[name] ?? []).map((example) => `    ${example}`),
      ]),
    ].join('\n');
  }

  verdict(mode: Mode['name']): { exitCode: number; text: string } {
    if (this.violated) return { exitCode: 1, text: `FAILED: ${this.worstViolation(mode)}` };
    if (mode === 'unfenced')
      return { exitCode: 2, text: 'INCONCLUSIVE: no update was lost without the fence. Run for longer.' };
    if (mode === 'fenced' && !this.outcomes.stale)
      return { exitCode: 2, text: 'INCONCLUSIVE: no stale write was refused. Run for longer.' };
    const overlaps = mode === 'restarts' ? ' No two holders overlapped.' : '';
    return { exitCode: 0, text: `PASSED: ${this.progress([], [])}, none lost.${overlaps}` };
  }

  private worstViolation(mode: Mode['name']): string {
    const lost = this.violations['No acknowledged write is lost'];
    const overlaps = this.violations['No two holders overlap'];
    if (lost)
      return `${figure(lost)} acknowledged writes were lost${mode === 'unfenced' ? ' without the fence' : ''}.`;
    if (overlaps) return `${figure(overlaps)} locks were granted while another held them.`;
    return 'a check was violated.';
  }
}

function count(counts: Counts, name: string, times = 1): void {
  counts[name] = (counts[name] ?? 0) + times;
}

function sum(counts: Counts): number {
  return Object.values(counts).reduce((total, each) => total + each, 0);
}

function figure(value = 0): string {
  return value.toLocaleString('en-US');
}

function rows(indent: string, counts: Counts): string[] {
  return Object.keys(counts)
    .sort()
    .map((name) => row(indent + name, counts[name]));
}

function row(name: string, value: number | string | undefined): string {
  return name.padEnd(46) + (typeof value === 'string' ? value : figure(value)).padStart(16);
}
