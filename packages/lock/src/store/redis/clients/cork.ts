interface Socket {
  cork(): void;
  uncork(): void;
}

/** The part of an ioredis `Cluster` that leads to its sockets. */
interface Cluster {
  nodes(role: 'master'): { stream?: Socket }[];
}

/**
 * A Cluster needs a call for each slot, and ioredis writes each one to its socket by itself, which is a third of
 * the client's work. Call the returned function before each call. The first of a run goes out at once, and the
 * rest together when the running code has returned.
 */
export function corker(cluster: Cluster): () => void {
  let calls = 0;
  let corked: Socket[] = [];

  function endRun(): void {
    calls = 0;
    for (const socket of corked.splice(0)) socket.uncork();
  }

  return () => {
    calls++;
    if (calls === 1) Promise.resolve().then(endRun);
    if (calls !== 2) return;
    corked = cluster.nodes('master').flatMap(({ stream }) => stream ?? []);
    for (const socket of corked) socket.cork();
  };
}
