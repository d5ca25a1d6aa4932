/** The person's Claude Code gave no result. The message says why, and what to do. */
export class ClaudeFailed extends Error {}
