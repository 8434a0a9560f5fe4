// For the command and the test kit. None of this is public, and any release may change it.

export { majorityOf } from './quorum/tally.ts';
export { type NodeAddress, parseNodeUrl } from './store/redis/clients/node-url.ts';
export { openIoredis } from './store/redis/clients/open-ioredis.ts';
