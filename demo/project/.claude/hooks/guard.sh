#!/bin/sh
# Blocks force pushes. Exit 2 stops the call, and Claude reads stderr.
command=$(node -p 'JSON.parse(fs.readFileSync(0)).tool_input.command')

case "$command " in
  *"git push"*" --force"* | *"git push"*" -f "*)
    echo "Force pushes are not allowed here. Push a new commit instead." >&2
    exit 2
    ;;
esac
