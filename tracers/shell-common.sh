# What bash.sh and sh.sh share, in POSIX sh. shell-log.ts reads the records. Every name starts with __hw_, since it
# lives among the hook's own.

# After this many turns a command is no longer recorded. A guard's loop over its patterns should fit.
__hw_turns=100
# Past this size, only the first turn of a command is.
__hw_most_bytes=1000000 __hw_size=0

# A variable's name, what a tracer has put in front of its value, and the separator.
__hw_hide() {
  local __hw_value
  eval "__hw_value=\${$1-}"
  case $__hw_value in
    "$2") unset "$1" ;;
    "$2$3"*) __hw_value=${__hw_value#"$2$3"} && export "$1=$__hw_value" ;;
  esac
}

__hw_hand_on() { eval "export $1=\"\$2\${$1+\$3\$$1}\""; }

# A program gets what was hidden from the shell, unless its job is to print that.
__hw_reveal_to() {
  case $#:${1##*/} in 1:env | *:printenv) return 0 ;; esac
  __hw_each_hidden __hw_hand_on
  [ -z "$__hw_hides_bash_env" ] || export BASH_ENV="$__hw_folder/bash-env"
}

__hw_hide_all() {
  __hw_each_hidden __hw_hide
  [ -z "$__hw_hides_bash_env" ] || __hw_hide_bash_env
}

__hw_hide_bash_env() {
  case ${BASH_ENV-} in "$__hw_folder"/*)
    if [ -n "$__hw_their_env" ]; then BASH_ENV=$__hw_their_env; else unset BASH_ENV; fi ;;
  esac
}

# Records a program's arguments. Errors that the hook would throw away go to a file, named in __hw_errors.
__hw_before() {
  local __hw_arg __hw_left=100
  for __hw_arg; do
    __hw_put argument "$__hw_program" "$__hw_arg"
    [ $((__hw_left -= 1)) -gt 0 ] || break
  done
  if [ /dev/fd/2 -ef /dev/null ] && [ -w "$__hw_folder" ]; then
    __hw_errors=$__hw_folder/errors.$$.$__hw_program
  fi
  __hw_reveal_to "$@"
  # A PYTHONPATH of the hook's own has displaced Python's tracer, which is put back for this one command.
  __hw_their_python_path=
  case ${1##*/}:$__hw_folder:${PYTHONPATH:+set} in python*:/*:set | uv:/*:set | *.py:/*:set)
    case $PYTHONPATH in *"$__hw_folder"*) ;; *)
      __hw_their_python_path=$PYTHONPATH PYTHONPATH=$__hw_folder/python:$PYTHONPATH ;;
    esac ;;
  esac
}

__hw_after() {
  local __hw_error=
  [ -z "${__hw_their_python_path-}" ] || PYTHONPATH=$__hw_their_python_path
  __hw_their_python_path=
  __hw_hide_all
  if [ "$__hw_code" != 0 ] && [ -n "$__hw_errors" ]; then
    { "$__hw_builtin" read -r __hw_error <"$__hw_errors" || :; } 2>/dev/null
  fi
  __hw_put result "$__hw_program" "$__hw_code $__hw_error"
}

# Whether a command starts shell code that reads no BASH_ENV, and of which __hw_find has a traced version. If so,
# __hw_before_code counts the words before that code, and __hw_form says how it is given.
__hw_starts_shell() {
  local __hw_arg __hw_shell=
  __hw_before_code=0 __hw_form=program
  for __hw_arg; do
    case $__hw_form:$__hw_arg in
      program:exec | program:env | program:*/env | program:[A-Za-z_]*=*) ;;
      program:sh | program:*/sh | program:dash | program:*/dash) __hw_form=script __hw_shell=sh ;;
      program:bash | program:*/bash) __hw_form=bash __hw_shell=bash ;;
      script:-c | bash:-c) __hw_form=$__hw_shell-c ;;
      script:-[eu] | script:-eu) ;;
      *) __hw_find "$__hw_form" "$__hw_arg"; return ;;
    esac
    __hw_before_code=$((__hw_before_code + 1))
  done
  return 1
}

# Starts that version, with the same $0.
__hw_start_shell() {
  local __hw_arg __hw_index=0
  for __hw_arg; do
    shift
    case $((__hw_index - __hw_before_code)):$__hw_form in
      0:program) eval 'set -- "$@" '"$__hw_shebang"' -c "$__hw_traced" "$__hw_arg"' ;;
      0:script) set -- "$@" -c "$__hw_traced" "$__hw_arg" ;;
      0:*) set -- "$@" "$__hw_traced" ;;
      *) set -- "$@" "$__hw_arg" ;;
    esac
    __hw_index=$((__hw_index + 1))
  done
  "$@"
}

# Stands before a command that no wrapper reaches.
__hw_start() {
  if __hw_starts_shell "$@"; then __hw_start_shell "$@"; else "$@"; fi
}

# The same before the only command of `bash -c`, which takes the shell's place.
__hw_start_only() {
  __hw_reveal_to "$@"
  __hw_start exec "$@"
}
