import type {
  DiagnosticMessages,
  InvalidArgumentError,
  LockLostError,
  LossReason,
  NoQuorumError,
} from '#lock';

export type NodeMismatch = DiagnosticMessages['fenced-redlock:node-mismatch'];

/** The lock's options that the command passes on unchecked, and that have a flag of the same name. */
const FLAG_ARGUMENTS = ['label', 'limit', 'weight', 'prefix', 'owner'];

/** The losses whose own message would name an option of the library. */
const LOSSES: Partial<Record<LossReason, string>> = {
  'max-hold': 'it reached --max-hold',
  'too-slow': 'it ran out before its token was issued; raise --ttl',
};

/** An error's message, in the command's terms where the libraries would speak of their own options. */
export function messageOf(error: unknown): string {
  const { code, message, argument, reason, failures, cause } = Object(error);
  if (code === 'INVALID_ARGUMENT' && argument) return invalidArgument(error as InvalidArgumentError);
  if (code === 'LOCK_LOST' && reason) return lostLease(error as LockLostError);
  if (code === 'NO_QUORUM' && failures) return noQuorum(error as NoQuorumError);
  if (code === 'NOT_INSTALLED' && cause) {
    return `The fence cannot be used (${messageOf(cause)}). Have its owner apply the output of \`fenced-redlock sql --grant-to ROLE\``;
  }
  // A refused connection to a name with several addresses has a code and no message.
  return message || String(code ?? error);
}

function invalidArgument({ argument, problem, sameAs }: InvalidArgumentError): string {
  if (!sameAs) return `${nameOfArgument(argument)} ${problem}`;
  return `${nameOfArgument(argument)} is the same server or Cluster as ${nameOfArgument(sameAs)}, so it is not an independent vote`;
}

/** `nodes[0]` is node 1. */
function nameOfArgument(argument: string): string {
  if (argument.startsWith('nodes['))
    return `node ${Number.parseInt(argument.slice('nodes['.length), 10) + 1}`;
  return FLAG_ARGUMENTS.includes(argument) ? `--${argument}` : argument;
}

function noQuorum({ problem, failures }: NoQuorumError): string {
  const hasRecovery = failures.some(({ recoveringMs }) => recoveringMs);
  return hasRecovery ? `${problem}. --recovery sets how long a recovery lasts` : problem;
}

function lostLease({ keys, reason, cause, message }: LockLostError): string {
  if (reason === 'expired' && cause)
    return leaseIsOver(keys, `it expired. The last renewal failed: ${messageOf(cause)}`);
  const loss = LOSSES[reason];
  return loss ? leaseIsOver(keys, loss) : message;
}

export const leaseIsOver = ([key]: readonly string[], cause: string): string =>
  `The lease on ${JSON.stringify(key)} is over: ${cause}`;

export const describeMismatch = ({ ours, theirs, label }: NodeMismatch): string =>
  `${label} locks on ${theirs.join(', ')}, not on ${ours.join(', ')}, so both could hold one key`;
