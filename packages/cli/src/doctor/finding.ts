/** `error`: locking or fencing does not work as set up. `warning`: it works, at a risk, or could not be checked. */
export interface Finding {
  readonly level: 'ok' | 'warning' | 'error';
  readonly check: string;
  readonly message: string;
  /** What to do about it. */
  readonly advice?: string;
}

export const ok = (check: string, message: string): Finding => ({ level: 'ok', check, message });

export const warning = (check: string, message: string, advice: string): Finding => ({
  level: 'warning',
  check,
  message,
  advice,
});

export const error = (check: string, message: string, advice: string): Finding => ({
  level: 'error',
  check,
  message,
  advice,
});

/** What doctor locks and claims, to see that it can. */
export const TRIAL_KEY = 'fenced-redlock-doctor';

/** Says which server, or which part of the set-up, the findings are about. */
export const about = (subject: string, findings: readonly Finding[]) =>
  findings.map((finding) => ({ subject, ...finding }));
