// Servers that cannot be run here are imitated by a real Redis behind a proxy that rewrites its commands.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import slotOf from 'cluster-key-slot';
import { stoppable } from './host.ts';
import { HOST, reservePort } from './ports.ts';

/** A command's words, with one character for each byte. */
type Command = string[];

/** One way in which a server differs from Redis. */
export interface Quirk {
  /** The error with which the server refuses this command, if it does. */
  refusal?(command: Command): string | undefined;
  /** Lua that runs before every script, and may shadow its libraries. */
  prelude?: string;
}

/** A prelude that sends `redis.call` and `redis.pcall` through `body`, which sees `run`, `name` and `...`. */
const aroundCalls = (body: string) => `
  local function around(run, raises) return function(name, ...) name = string.upper(name) ${body} end end
  local redis = setmetatable({ call = around(redis.call, true), pcall = around(redis.pcall) }, { __index = redis })
`;

export const QUIRKS = {
  /** A clustered database of Redis Enterprise, Redis Cloud or Azure, behind its one plain endpoint. */
  oneSlotPerScript: {
    refusal([name = '', , count, ...rest]) {
      if (!/^eval/i.test(name)) return undefined;
      const slots = new Set(rest.slice(0, Number(count)).map((key) => slotOf(Buffer.from(key, 'latin1'))));
      return slots.size > 1 ? "CROSSSLOT Keys in request don't hash to the same slot" : undefined;
    },
  },

  /** ElastiCache Serverless, as it is reported to be. */
  noTimeInScripts: {
    prelude: aroundCalls(`
      if name ~= 'TIME' then return run(name, ...) end
      local refusal = { err = 'ERR This Redis command is not allowed from script' }
      if raises then error(refusal) end
      return refusal`),
  },

  /** Garnet runs Lua 5.4, whose `%d` refuses a fraction where Lua 5.1 cuts it off. */
  wholeNumberFormats: {
    prelude: `
      local format, gmatch = string.format, string.gmatch
      local string = setmetatable({ format = function(pattern, ...)
        local position = 0
        for kind in gmatch(pattern, '%%[-+ #%d.]*(.)') do
          if kind ~= '%' then position = position + 1 end
          if kind == 'd' and select(position, ...) % 1 ~= 0 then
            error("bad argument to 'format' (number has no integer representation)")
          end
        end
        return format(pattern, ...)
      end }, { __index = string })
    `,
  },

  /** Dragonfly gives scripts a score as a number, not as text, and cjson keeps 14 of a number's digits. */
  scoresAsNumbers: {
    prelude: aroundCalls(`
      local reply = run(name, ...)
      if name == 'ZSCORE' and type(reply) == 'string' then return tonumber(reply) end
      if name == 'ZMSCORE' then for i = 1, #reply do reply[i] = reply[i] and tonumber(reply[i]) end end
      return reply`),
  },
} satisfies Record<string, Quirk>;

/** Starts a proxy in this process that makes `server` show the quirk. */
export async function startImitation(server: { port: number }, { refusal, prelude = '' }: Quirk) {
  /** The digest that the server knows each script by, for the digest that the client computes. */
  const digests = new Map<string, string>();

  function withPrelude(script: string): string {
    digests.set(sha1(script), sha1(prelude + script));
    return prelude + script;
  }

  function rewrite(command: Command): Command {
    const error = refusal?.(command);
    // The server itself gives the error, which keeps the replies in order.
    if (error) return ['EVAL', 'return redis.error_reply(ARGV[1])', '0', error];
    const [name = '', first = '', ...rest] = command;
    if (/^eval(_ro)?$/i.test(name)) return [name, withPrelude(first), ...rest];
    if (/^evalsha/i.test(name)) return [name, digests.get(first) ?? first, ...rest];
    if (/^script load$/i.test(`${name} ${first}`)) return [name, first, ...rest.map(withPrelude)];
    return command;
  }

  const clients = new Set<Socket>();
  const listener = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host: HOST, port: server.port, noDelay: true });
    clients.add(client);
    for (const socket of [client, upstream]) socket.on('error', () => {});
    upstream.on('close', () => client.destroy()).pipe(client);
    client.on('close', () => {
      clients.delete(client);
      upstream.end();
    });
    onCommands(client, (command) => upstream.write(encode(rewrite(command)), 'latin1'));
  });
  const { port, release } = await reservePort();
  await once(listener.listen(port, HOST).unref(), 'listening');
  return stoppable({ url: `redis://${HOST}:${port}`, port }, async () => {
    for (const client of clients) client.destroy();
    await once(listener.close(), 'close');
    release();
  });
}

const sha1 = (script: string) => createHash('sha1').update(script, 'latin1').digest('hex');

const encode = (command: Command) =>
  `*${command.length}\r\n${command.map((word) => `$${word.length}\r\n${word}\r\n`).join('')}`;

function onCommands(socket: Socket, handle: (command: Command) => void): void {
  let unread = '';
  socket.setEncoding('latin1').on('data', (text) => {
    unread += text;
    for (let next = firstCommand(unread); next; next = firstCommand(unread)) {
      unread = unread.slice(next.end);
      handle(next.command);
    }
  });
}

/** The command that `text` starts with, or undefined if some of it has yet to arrive. */
function firstCommand(text: string): { command: Command; end: number } | undefined {
  let at = 0;
  function readLength(): number | undefined {
    const lineEnd = text.indexOf('\r\n', at);
    if (lineEnd < 0) return undefined;
    const length = Number(text.slice(at + 1, lineEnd));
    at = lineEnd + 2;
    return length;
  }

  const command: Command = [];
  const words = readLength();
  if (words === undefined) return undefined;
  while (command.length < words) {
    const length = readLength();
    if (length === undefined || at + length + 2 > text.length) return undefined;
    command.push(text.slice(at, at + length));
    at += length + 2;
  }
  return { command, end: at };
}
