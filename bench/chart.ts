import { OURS } from './assignment.ts';
import type { Comparison } from './compare.ts';
import { count } from './format.ts';
import { PEERS } from './peers.ts';
import { ratioOf } from './report.ts';

const LABELS = 190;
const PANEL = 175;
const ROW = 24;
const TOP = 82;

/** One panel of bars for each comparison, each on a scale of its own. */
export function chart(comparisons: Comparison[]): string {
  const names = [OURS, ...Object.keys(PEERS)];
  const text = (x: number, y: number, content: string, style = '') =>
    `<text x="${x}" y="${y}" ${style}>${content}</text>`;
  const bold = (name: string) => (name === OURS ? 'font-weight="bold"' : '');

  const panels = comparisons.flatMap((comparison, column) => {
    const standings = [comparison.ours, ...comparison.rivals];
    const fastest = Math.max(...standings.map(({ perSecond }) => perSecond));
    const { callers } = comparison.scenario;
    const x = LABELS + column * PANEL;
    const bars = standings.map(({ entrant: { name }, perSecond }) => {
      const y = TOP + names.indexOf(name) * ROW;
      const width = Math.round((perSecond / fastest) * (PANEL - 70));
      const bar = `<rect x="${x}" y="${y}" width="${width}" height="17" fill="${name === OURS ? '#1a7f5a' : '#aab2bb'}"/>`;
      return bar + text(x + width + 5, y + 13, count(perSecond), bold(name));
    });
    return [
      text(x, TOP - 26, `${callers} caller${callers > 1 ? 's' : ''}`, 'font-weight="bold"'),
      text(x, TOP - 9, `${ratioOf(comparison).toFixed(1)}x the best peer`),
      ...bars,
    ];
  });

  const width = LABELS + comparisons.length * PANEL;
  const height = TOP + names.length * ROW + 8;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12" fill="#1f2328">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    text(
      12,
      24,
      'Acquire and release on five Redis nodes, cycles a second',
      'font-size="15" font-weight="bold"',
    ),
    ...names.map((name, row) =>
      text(LABELS - 10, TOP + row * ROW + 13, name, `text-anchor="end" ${bold(name)}`),
    ),
    ...panels,
    '</svg>\n',
  ].join('\n');
}
