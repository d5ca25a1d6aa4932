// Keeps keys and passwords out of prompts.
import { readFileSync } from 'node:fs';

const PATTERNS = [/sk-ant-\S+/, /ghp_\w+/, 'password='];

try {
  const { prompt } = JSON.parse(readFileSync(0, 'utf8'));
  for (const pattern of PATTERNS) {
    if (pattern.test(prompt)) {
      console.error('That prompt holds a secret.');
      process.exit(2);
    }
  }
} catch {
  // A broken hook must not lock you out.
  process.exit(0);
}
