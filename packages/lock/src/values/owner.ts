import { randomBytes } from 'node:crypto';

// An owner is `<kind><locker id>.<proposal><serial>@<label>`. The proposal has 16 digits. It says when
// the lock was taken and is usually its token, so the key's value tells both at no further cost.
//
// A key's holder is its owner, until an adoption adds two lines: the adopter, and how many adoptions
// there have been. The earlier holder then no longer matches, so it can neither extend nor release.

/** How each kind of lock begins its owners. Fences go by this, so no shared token passes for another kind. */
export const OWNER_PREFIXES = { exclusive: '', shared: 'shared:', permit: 'permit:' } as const;

export type LockKind = keyof typeof OWNER_PREFIXES;

const PROPOSAL_DIGITS = 16;
const OWNER = /^(?:shared:|permit:)?([\w-]{12})\.(\d+)@(.*)$/s;

/** Has no dash, so that `--owner "$OWNER"` never reads as two flags. */
export const newLockerId = (): string => randomBytes(9).toString('base64url').replaceAll('-', '_');

export type NewOwner = (kind: LockKind, proposal: number, label: string) => string;

export function ownerSource(lockerId: string): NewOwner {
  let serial = 0;
  // A whole tick's owners have one proposal, and a number of this size is slow to print.
  let last: { proposal: number; text: string } | undefined;
  return (kind, proposal, label) => {
    if (proposal !== last?.proposal) {
      last = { proposal, text: `${lockerId}.${String(proposal).padStart(PROPOSAL_DIGITS, '0')}` };
    }
    return `${OWNER_PREFIXES[kind]}${last.text}${++serial}@${label}`;
  };
}

export function kindOf(owner: string): LockKind {
  if (owner.startsWith(OWNER_PREFIXES.shared)) return 'shared';
  return owner.startsWith(OWNER_PREFIXES.permit) ? 'permit' : 'exclusive';
}

export const holderOf = ({ owner, adoption }: { owner: string; adoption?: string | undefined }): string =>
  adoption === undefined ? owner : `${owner}\n${adoption}`;

/** The adoption that follows `previous`. */
export function nextAdoption(previous: string | undefined, adopter: string): string {
  const count = Number(previous?.split('\n')[1] ?? 0);
  return `${adopter}\n${count + 1}`;
}

export interface HolderParts {
  readonly owner: string;
  /** The rest is null for another library's lock. The locker and the label are the adopter's, if any. */
  readonly lockerId: string | null;
  readonly label: string | null;
  readonly proposal: number | null;
}

export function readHolder(holder: string): HolderParts {
  const [owner = '', current = owner] = holder.split('\n');
  const [, lockerId = null, , label = null] = OWNER.exec(current) ?? [];
  // Release 0.1 wrote only the serial.
  const digits = OWNER.exec(owner)?.[2] ?? '';
  const proposal = digits.length > PROPOSAL_DIGITS ? Number(digits.slice(0, PROPOSAL_DIGITS)) : null;
  return { owner, lockerId, label, proposal };
}
