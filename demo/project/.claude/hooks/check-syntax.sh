#!/bin/sh
# Tells Claude about a syntax error. It never runs: its matcher is "write", and the tool is "Write".
file=$(node -p 'JSON.parse(fs.readFileSync(0)).tool_input.file_path')

case "$file" in
  *.js) node --check "$file" || exit 2 ;;
esac
