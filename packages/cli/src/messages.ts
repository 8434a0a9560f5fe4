import type { InvalidArgumentError } from '#lock';

/** An error's message, in the command's terms where the libraries would speak of their own options. */
export function messageOf(error: unknown): string {
  const { code, message, argument, cause } = Object(error);
  if (code === 'INVALID_ARGUMENT' && argument) return invalidArgument(error as InvalidArgumentError);
  if (code === 'NOT_INSTALLED' && cause) {
    return `The fence cannot be used (${messageOf(cause)}). Have its owner apply the output of \`fenced-redlock sql --grant-to ROLE\``;
  }
  // A refused connection to a name with several addresses has a code and no message.
  return message || String(code ?? error);
}

function invalidArgument({ message }: InvalidArgumentError): string {
  return message;
}
