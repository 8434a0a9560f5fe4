/** These ask a program to end. `run` passes them to the command and all its descendants. */
export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
/** These would end a descendant that does not expect them, so only the command's own group gets them. */
export const GROUP_SIGNALS = ['SIGUSR1', 'SIGUSR2', 'SIGWINCH'] as const;

export const FORWARDED_SIGNALS: readonly NodeJS.Signals[] = [...ENDING_SIGNALS, ...GROUP_SIGNALS];
