#!/bin/sh
# Blocks rm -rf. The settings name this script by a relative path, so it is not found after a cd.
command=$(node -p 'JSON.parse(fs.readFileSync(0)).tool_input.command')

case "$command" in
  *"rm -rf"*)
    echo "rm -rf is not allowed here. Delete files by name." >&2
    exit 2
    ;;
esac
