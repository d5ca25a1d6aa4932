// The package has no types of its own.
declare module 'semver/functions/coerce' {
  export default function coerce(text: string): { version: string } | null;
}
declare module 'semver/functions/satisfies' {
  export default function satisfies(version: string, range: string): boolean;
}
declare module 'semver/functions/valid' {
  export default function valid(text: string): string | null;
}
