#!/bin/sh
# Meant to protect .env, but exit 1 lets the change through.
file=$(node -p 'JSON.parse(fs.readFileSync(0)).tool_input.file_path')

case "$file" in
  */.env | */.env.*)
    echo ".env holds secrets. Ask before changing it." >&2
    exit 1
    ;;
esac
