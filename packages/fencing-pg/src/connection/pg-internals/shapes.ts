// This folder holds everything that leans on parts of pg which it does not declare. The tests pin them for
// pg 8.11 to 8.23 and for Neon's copy. Classes are always taken from the application's objects.
import type { EventEmitter } from 'node:events';
import type pg from 'pg';

type Callback = (error?: Error | null, result?: pg.QueryResult) => void;

export interface Bind {
  values?: readonly unknown[];
  /** Encodes each value as the message is written. */
  valueMapper?: (value: unknown) => unknown;
}

/** pg's connection, which writes and reads the protocol's messages. */
export interface Wire extends EventEmitter {
  stream: EventEmitter & { cork?(): void; uncork?(): void; destroy(): void };
  parsedStatements: Record<string, string>;
  submittedNamedStatements?: Record<string, string>;
  parse(message: object): void;
  bind(message: Bind): void;
  describe(message: object): void;
  execute(portal: object): void;
  sync(): void;
}

export interface Query extends EventEmitter {
  text: string;
  binary: boolean;
  callback: Callback;
  _result: { _types?: unknown };
  requiresPreparation(): boolean;
  submit(wire: Omit<Wire, keyof EventEmitter>): Error | null;
  handleRowDescription(message: unknown): void;
  handleDataRow(message: unknown): void;
  handleCommandComplete(message: unknown, wire: Wire): void;
  handleCopyInResponse(wire: Wire): void;
  handleError(error: Error, wire: Wire): void;
  handleReadyForQuery(wire: Wire): void;
}

export interface Client {
  constructor: { Query: new (config: object | string, values: unknown, callback: Callback) => Query };
  connection: Wire;
  connectionParameters: { query_timeout?: unknown };
  processID: number;
  binary: boolean;
  _types: unknown;
  _queryable: boolean;
  _queryQueue?: object[];
  queryQueue: object[];
  _pulseQueryQueue(): void;
  query(query: object): unknown;
}

export const inside = (client: pg.ClientBase) => client as unknown as Client;
