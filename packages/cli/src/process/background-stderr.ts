import { write } from 'node:fs';
import { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const RETRY_MS = 20;
const writeInBackground = promisify(write);

/**
 * Makes every later write to stderr return at once. Node's own write waits for a full pipe or a paused terminal,
 * and no lease is renewed meanwhile. The stream itself is changed, because Node and the clients print warnings too.
 * Messages keep their order, and a write's callback still tells when it and all before it are out.
 */
export function writeStderrInBackground(): void {
  const queue = new Writable({
    write: (bytes, _encoding, done) => void writeAll(bytes).then(() => done()),
  });
  process.stderr.write = queue.write.bind(queue);
}

async function writeAll(bytes: Buffer): Promise<void> {
  let offset = 0;
  while (offset < bytes.length) {
    try {
      offset += (await writeInBackground(process.stderr.fd, bytes, offset)).bytesWritten;
    } catch (error) {
      // EAGAIN is a full pipe in non-blocking mode. After any other error, such as EPIPE, there is nobody to tell.
      if (Object(error).code !== 'EAGAIN') return;
      await sleep(RETRY_MS);
    }
  }
}
