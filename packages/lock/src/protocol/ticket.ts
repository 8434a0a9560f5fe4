// A ticket is a position in the nodes' line, which sorts tickets as text. Real ones begin with digits.

/** For `forceRelease`, which gives way to nobody. */
export const FRONT_OF_LINE = '0';
/** For a caller that has not had to wait yet, and so gives way to all who have. */
export const BACK_OF_LINE = '~';

/** `channel` is where the ticket's locker listens. */
export const newTicket = (arrivalUs: number, serial: number, channel: string): string =>
  `${String(arrivalUs).padStart(17, '0')}.${serial}@${channel}`;
