import { type RedisServer, startNodes, stopAll } from '../test/servers/index.ts';
import { chooser } from './choose.ts';
import { startTable } from './format.ts';

export interface Rig {
  /** Five empty nodes. */
  nodes: RedisServer[];
  urls: string[];
  /** A field of the first node's `INFO`. */
  info(section: string, field: string): Promise<string | undefined>;
  report(check: string, result: string): void;
}

/** Runs the checks that the command line names, or all of them, and prints a Markdown table. */
export async function runChecks(checks: Record<string, (rig: Rig) => Promise<void>>): Promise<void> {
  const isChosen = chooser(process.argv.slice(2), Object.keys(checks));
  const report = startTable('Check', 'Result');
  for (const [id, check] of Object.entries(checks)) {
    if (!isChosen(id)) continue;
    const nodes = await startNodes(5);
    const info = async (section: string, field: string) => {
      const text = await (nodes[0] as RedisServer).call<string>('INFO', section);
      return new RegExp(`^${field}:(\\S+)`, 'm').exec(text)?.[1];
    };
    await check({ nodes, urls: nodes.map(({ url }) => url), info, report });
    await stopAll(nodes);
  }
}
