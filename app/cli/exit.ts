/** The program's exit codes. */
export const ExitCode = { success: 0, failure: 1, badInput: 2, interrupted: 130 } as const;
