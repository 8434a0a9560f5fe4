import type { Bind, Query, Wire } from './shapes.ts';

/**
 * The messages that pg would send for a query, up to its Execute. pg encodes parameters as it writes, so
 * one that cannot be encoded would leave half an exchange on the connection. A draft stands in for the
 * connection, and so whatever pg objects to is known before anything is written.
 */
export class Draft {
  readonly stream: Wire['stream'];
  readonly parsedStatements: Wire['parsedStatements'];
  readonly submittedNamedStatements: Wire['submittedNamedStatements'];
  /** There is none for a named statement that is prepared already. */
  #parse: object | undefined;
  #bind!: Bind;
  #describe!: object;

  /** Throws if pg refuses the query, or cannot encode a parameter. */
  constructor(query: Query, wire: Wire) {
    this.stream = wire.stream;
    this.parsedStatements = wire.parsedStatements;
    this.submittedNamedStatements = wire.submittedNamedStatements;
    const refusal = query.submit(this);
    if (refusal) throw refusal;
    // The encoder is that of the client's own copy of pg. It is taken out, so that it runs only once.
    const { values, valueMapper } = this.#bind;
    if (!valueMapper) return;
    this.#bind.values = values?.map((value) => valueMapper(value));
    this.#bind.valueMapper = undefined;
  }

  writeTo(wire: Wire): void {
    if (this.#parse) wire.parse(this.#parse);
    wire.bind(this.#bind);
    wire.describe(this.#describe);
    wire.execute({});
  }

  // pg's Query calls the rest.

  parse(message: object): void {
    this.#parse = message;
  }

  bind(message: Bind): void {
    this.#bind = message;
  }

  describe(message: object): void {
    this.#describe = message;
  }

  execute(): void {}

  /** The exchange has one Sync, after its last step. */
  sync(): void {}
}
