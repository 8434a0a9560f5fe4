import type { FaultRecord, History, Turn } from './history.ts';
import { LEASE_MS } from './stage.ts';

const WINDOW_MS = 12_000;
const [WIDTH, LEFT, RIGHT, TOP, ROW] = [1000, 96, 980, 100, 25];
const WORKER_COLOURS = ['#0072b2', '#e69f00', '#009e73', '#a678c8'];
const [INK, FAINT, ALARM] = ['#1f2328', '#59636e', '#cf222e'];

/** An SVG of the round's most eventful seconds: faults above, each key's holders below. */
export function drawTimeline(history: History, title: string, layers: string[]): string {
  const keys = Object.keys(history.initialValues);
  const overwrites = new Set(history.commits.filter((c) => c.readVersion < c.version - 1).map((c) => c.turn));
  const late = history.turns.filter(({ id, outcome }) => outcome === 'stale' || overwrites.has(id));
  const originMs = history.turns[0]?.askedMs ?? 0;
  const fromMs = busiestWindow(history.faults, late, originMs);
  const shown = (startMs: number, endMs: number) => endMs > fromMs && startMs < fromMs + WINDOW_MS;
  const x = (ms: number) =>
    round(LEFT + (RIGHT - LEFT) * Math.min(1, Math.max(0, (ms - fromMs) / WINDOW_MS)));
  const layerY = (layer: string) => TOP + layers.indexOf(layer) * ROW;
  const keyY = (key: string) => TOP + (layers.length + 1.2 + keys.indexOf(key)) * ROW;
  const bottom = keyY(keys.at(-1) as string) + ROW;

  const axis = Array.from({ length: WINDOW_MS / 1000 + 1 }, (_, second) => {
    const at = x(fromMs + second * 1000);
    const label = `${Math.round((fromMs - originMs) / 1000) + second} s`;
    return box(at, TOP - 4, 1, bottom - TOP + 4, '#e6e9ed') + text(at, bottom + 16, label, FAINT, MIDDLE);
  });

  const faults = history.faults
    .filter(({ startMs, endMs }) => shown(startMs, endMs))
    .map(({ layer, label, startMs, endMs }) => {
      const [left, width, y] = [x(startMs), x(endMs) - x(startMs), layerY(layer)];
      const whole = startMs >= fromMs && endMs <= fromMs + WINDOW_MS;
      const caption =
        whole || width > label.length * 6 ? text(left + width / 2, y + 14, label, INK, MIDDLE) : '';
      return box(left, y, width, 20, '#d5dae0') + caption;
    });

  // A turn that outlasts its lease runs above the row, because newer holders appear beneath it.
  const holders = history.turns.flatMap(({ keys, worker, grantedMs, endedMs = grantedMs }) => {
    if (!shown(grantedMs, endedMs)) return [];
    const [offset, height] = endedMs - grantedMs > LEASE_MS ? [1, 3] : [7, 13];
    const width = Math.max(0.8, x(endedMs) - x(grantedMs));
    return keys.map((key) => box(x(grantedMs), keyY(key) + offset, width, height, colourOf(worker)));
  });

  const marks = late.flatMap(({ keys, outcome, endedMs = 0 }) =>
    shown(endedMs, endedMs) ? keys.map((key) => mark(x(endedMs), keyY(key) + 3, outcome === 'stale')) : [],
  );

  const height = round(bottom + 30);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" height="${height}" font-family="Helvetica, Arial, sans-serif" font-size="12">`,
    box(0, 0, WIDTH, height, '#fff'),
    text(16, 28, title, INK, 'font-size="16" font-weight="bold"'),
    ...legend(overwrites.size > 0),
    ...axis,
    text(16, TOP - 10, 'Faults', INK, BOLD),
    ...layers.map((layer) => text(16, layerY(layer) + 14, layer, FAINT)),
    text(16, keyY(keys[0] as string) - 8, 'Holders', INK, BOLD),
    ...keys.map((key) => text(16, keyY(key) + 17, key, FAINT)),
    ...faults,
    ...holders,
    ...marks,
    '</svg>\n',
  ].join('\n');
}

/** The start of the window with the most kinds of fault and, up to a point, the most late writes after a long pause. */
function busiestWindow(faults: FaultRecord[], late: Turn[], originMs: number): number {
  const lastMs = Math.max(originMs, ...faults.map(({ endMs }) => endMs));
  const paused = late.filter(({ grantedMs, endedMs = 0 }) => endedMs - grantedMs > 2 * LEASE_MS);
  let best = { fromMs: originMs, score: 0 };
  for (let fromMs = originMs; fromMs + WINDOW_MS < lastMs + 1000; fromMs += 1000) {
    const inside = (startMs: number, endMs = startMs) => startMs >= fromMs && endMs <= fromMs + WINDOW_MS;
    const kinds = new Set(faults.filter((f) => inside(f.startMs, f.endMs)).map(({ kind }) => kind));
    const score =
      kinds.size + Math.min(6, paused.filter((turn) => inside(turn.grantedMs, turn.endedMs)).length);
    if (score > best.score) best = { fromMs, score };
  }
  return best.fromMs;
}

function legend(withOverwrites: boolean): string[] {
  const y = 56;
  return [
    ...WORKER_COLOURS.map((colour, index) => {
      const left = 16 + index * 82;
      return box(left, y - 11, 10, 13, colour) + text(left + 15, y, `worker w${index + 1}`, INK);
    }),
    box(360, y - 6, 30, 3, FAINT) + text(396, y, 'still at work after a whole lease', INK),
    mark(600, y - 4, !withOverwrites),
    text(
      612,
      y,
      withOverwrites ? 'late write accepted: updates lost' : 'late write refused: STALE_TOKEN',
      INK,
    ),
  ];
}

const MIDDLE = 'text-anchor="middle"';
const BOLD = 'font-weight="bold"';

function mark(x: number, y: number, refused: boolean): string {
  if (!refused)
    return `<circle cx="${x}" cy="${round(y)}" r="5" fill="${ALARM}" stroke="#fff" stroke-width="1.5"/>`;
  const cross = `<path d="M${round(x - 4)} ${round(y - 4)}l8 8m0-8l-8 8" stroke-linecap="round"`;
  return `${cross} stroke="#fff" stroke-width="6"/>${cross} stroke="${ALARM}" stroke-width="2.5"/>`;
}

function box(x: number, y: number, width: number, height: number, fill: string): string {
  return `<path d="M${x} ${round(y)}h${round(width)}v${round(height)}H${x}z" fill="${fill}"/>`;
}

function text(x: number, y: number, content: string, fill: string, attributes = ''): string {
  const escaped = content.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${round(x)}" y="${round(y)}" fill="${fill}" ${attributes}>${escaped}</text>`;
}

function colourOf(worker: number): string {
  return WORKER_COLOURS[(worker - 1) % WORKER_COLOURS.length] as string;
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}
