import { Cluster, type Redis, ReplyError } from 'ioredis';

type Client = Redis | Cluster;

/** Connects a lazy client, and gives the servers behind it: a Cluster's masters, or else the client itself. */
export async function serversOf(client: Client, timeoutMs: number): Promise<Redis[]> {
  await new Promise((resolve, reject) => {
    // The event has the cause; `connect` says only that the connection closed.
    client.once('error', (error) => reject(Object(error).lastNodeError ?? error));
    client
      .connect()
      .then(() => handshake(client))
      .then(resolve, reject);
    setTimeout(() => reject(new Error(`no connection for ${timeoutMs} ms`)), timeoutMs).unref();
  });
  return client instanceof Cluster ? client.nodes('master') : [client];
}

/** ioredis 5 calls itself ready before AUTH and SELECT are answered. Any later reply shows that they have been. */
async function handshake(client: Client): Promise<void> {
  if (client instanceof Cluster) return;
  await client.time().catch((error) => error instanceof ReplyError || Promise.reject(error));
}
