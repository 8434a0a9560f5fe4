import type { Comparison, Standing } from './compare.ts';
import { count, ms, tableHead, tableRow, times } from './format.ts';
import { median } from './measure.ts';

const latency = ({ p50Ms, p99Ms }: Standing): string => `${ms(p50Ms)} / ${ms(p99Ms)}`;

const ratioAndRange = ({ ratios }: Standing): string =>
  `**${times(median(ratios))}** (${Math.min(...ratios).toFixed(2)}–${Math.max(...ratios).toFixed(2)})`;

export const ratioOf = ({ rivals }: Comparison): number => median(rivals[0].ratios);

/** Every finalist's figures in one scenario. */
export function details(comparison: Comparison): string {
  const { scenario, ours, baseline, rivals } = comparison;
  const rows = [ours, ...(baseline ? [baseline] : []), ...rivals].map((standing) => {
    const { entrant, perSecond, cpuMicros, fairness } = standing;
    const figures = [
      (entrant.name + (entrant.pipelining ? ' (pipelined)' : '')).padEnd(36),
      `${count(perSecond).padStart(8)}/s`,
      `CPU ${count(cpuMicros).padStart(5)} µs`,
      `p50 / p99 ${latency(standing)} ms`,
    ];
    if (scenario.workload === 'hot') figures.push(`fewest turns ${count(fairness * 100)}% of the mean`);
    return `  ${figures.join('  ')}`;
  });
  return [`${scenario.title} [${scenario.id}]: ${times(ratioOf(comparison))}`, ...rows].join('\n');
}

/** A Markdown table with one row for each scenario. */
export function summary(comparisons: Comparison[]): string {
  const baselineName = comparisons.find(({ baseline }) => baseline)?.baseline?.entrant.name;
  const head = ['Work', 'Ratio (range)', 'Ours /s', 'p50 / p99 ms', 'Against', 'Theirs /s', 'p50 / p99 ms'];
  head.push('Client µs: ours / theirs');
  if (baselineName) head.push(`Ratio to ${baselineName}`, 'Its client µs');
  const rows = comparisons.map(({ scenario, ours, rivals: [best], baseline }) => {
    const cells = [
      scenario.title,
      ratioAndRange(best),
      count(ours.perSecond),
      latency(ours),
      best.entrant.name,
      count(best.perSecond),
      latency(best),
      `${count(ours.cpuMicros)} / ${count(best.cpuMicros)}`,
    ];
    if (baselineName)
      cells.push(...(baseline ? [ratioAndRange(baseline), count(baseline.cpuMicros)] : ['', '']));
    return tableRow(cells);
  });
  return [tableHead(head), ...rows].join('\n');
}
