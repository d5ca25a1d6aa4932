/** Whether a hook crashed or timed out, in a dry run or for real. */
export const isFailure = ({ result }: { result: string }): boolean => result === 'error' || result === 'timeout';
