# The probes that shell-probes.ts puts into code for dash, which has no DEBUG trap. Each leaves $? as it was.

__hw_builtin=command
__hw_depth=0

# kind, id, text. dash writes a printf's output at once.
__hw_put() {
  __hw_turns=$(((__hw_size += 100 + (${#3} > 2000 ? 2000 : ${#3})) > __hw_most_bytes ? 1 : __hw_turns))
  { command printf 'sh\037%s\037%s\037%s\037%.2000s\036\n' "$1" $$ "$2" "$3" >>"$__hw_log" || :; } 2>/dev/null
}

# id, then name=value for each variable.
__hw_values() {
  local __hw_id="$1" __hw_value
  shift
  for __hw_value; do __hw_put value "$__hw_id" "$__hw_value"; done
}

# Before a command: its turn, then as __hw_values.
__hw_at() {
  __hw_status=$?
  [ "$1" -le "$__hw_turns" ] || return 0
  shift
  __hw_put probe "$1" "$__hw_depth $__hw_status"
  __hw_values "$@"
}

__hw_restore() { return "$__hw_status"; }

# After a command, with the same arguments.
__hw_done() {
  __hw_status=$?
  if [ "$1" -le "$__hw_turns" ]; then
    shift
    __hw_values "$@"
    __hw_put done "$1" "$__hw_status"
  fi
  return "$__hw_status"
}

# Around a call of a function, or a sourced file.
__hw_enter() { __hw_depth=$((__hw_depth + 1)); }
__hw_leave() {
  __hw_status=$? __hw_depth=$((__hw_depth - 1))
  return "$__hw_status"
}

# Gets the dot and its file, which is so expanded only once. Puts the file to source in __hw_sourced.
__hw_source() {
  __hw_sourced=${2-}
  if __hw_find sourced "$__hw_sourced"; then
    __hw_put copy "$__hw_traced" "$__hw_sourced"
    __hw_sourced=$__hw_traced
  fi
}

__hw_hide_all
case $0 in sh | dash | */sh | */dash) ;; *) __hw_put loaded "$PWD" "$0" ;; esac
trap '__hw_put end - $?' EXIT
