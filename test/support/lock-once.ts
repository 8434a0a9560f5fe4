// A process that, on its parent's word, makes a locker and tries one key. It reports 'held' or the error.
import { once } from 'node:events';
import { createLocker } from '@fenced-redlock/lock';

const { key, ...options } = JSON.parse(process.argv[2] as string);
process.send?.('ready');
await once(process, 'message');
await using locker = createLocker(options);
process.send?.(await locker.acquireFenced(key, { waitMs: 0 }).then(() => 'held', String));
