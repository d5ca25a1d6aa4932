#!/bin/sh
# Sends Claude back to work when the tests fail, but only once, so that it cannot loop.
second_pass=$(node -p 'String(JSON.parse(fs.readFileSync(0)).stop_hook_active)')
[ "$second_pass" = true ] && exit 0

if ! node "$CLAUDE_PROJECT_DIR/src/cart.check.js" >/dev/null 2>&1; then
  echo "The tests fail. Run npm test and fix them before you finish." >&2
  exit 2
fi
