// For the test kit. None of this is public, and any release may change it.

export type { Connection, ConnectionPool, Exchange, Outcome, Progress } from './connection/connection.ts';
export { assembleFence } from './fence.ts';
