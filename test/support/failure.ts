import { inspect } from 'node:util';

/** What the promise rejects with. If it resolves, this rejects, and so fails the test. */
export const failure = (promise: PromiseLike<unknown>) =>
  promise.then(
    (value) => Promise.reject(new Error(`Expected a rejection, got ${inspect(value)}`)),
    (error) => error,
  );
