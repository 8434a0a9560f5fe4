import { on, once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { type Stoppable, stoppable } from './host.ts';
import { spawnTethered } from './tether.ts';

/** A TypeScript file running as a process of its own, with `process.send` and `process.on('message')`. */
export interface Script<Message = unknown> extends Stoppable {
  readonly pid: number;
  /** Its exit code, or the signal that ended it. */
  readonly exited: Promise<number | string>;
  send(message: object | string): void;
  /** The next message that was not yet received. Rejects once there can be no more. */
  receive(): Promise<Message>;
  freeze(): void;
  thaw(): void;
}

/** Starts `file`, which gets `input` as JSON in `process.argv[2]`. It never outlives this process. */
export function startScript<Message = unknown>(file: URL, input: unknown = null): Script<Message> {
  const child = spawnTethered([process.execPath, fileURLToPath(file), JSON.stringify(input)], {
    cwd: new URL('.', import.meta.url),
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit').then(([code, signal]) => code ?? signal);
  const messages = on(child, 'message', { close: ['disconnect'] });

  async function receive() {
    const { done, value } = await messages.next();
    if (done) throw new Error(`${file.pathname} ended with ${await exited}`);
    return value[0];
  }

  const script = {
    pid: child.pid as number,
    exited,
    // Sending to a process that has ended is reported by `receive`.
    send: (message: object | string) => void child.send(message, () => {}),
    receive,
    freeze: () => void child.kill('SIGSTOP'),
    thaw: () => void child.kill('SIGCONT'),
  };
  return stoppable(script, () => {
    child.kill('SIGKILL');
    return exited;
  });
}
