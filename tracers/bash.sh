# Traces bash with a DEBUG trap, so the hook's own files are what runs. It keeps to bash 3.2, which macOS has, and
# where xtrace can only write to stderr. Nothing here forks, or uses =~, which would change BASH_REMATCH.

__hw_builtin=builtin
# An array, since `set -a` would export a number that the trap counts up.
__hw_commands=(0) __hw_level=0
__hw_hot=() __hw_seen=() __hw_hot_lines=()
# __hw_open is + while the last command's result is awaited. A wrapper makes it 1-, which the trap passes over.
__hw_open= __hw_id= __hw_wrapped=- __hw_may_wrap=1 __hw_own_exit= __hw_file=- __hw_files= __hw_text=

# kind, id, text. bash writes line by line, so a record must hold no line break.
__hw_put() {
  local __hw_cut=${3:0:2000}
  ((__hw_turns = (__hw_size += 100 + ${#__hw_cut}) > __hw_most_bytes ? 1 : __hw_turns))
  builtin printf 'sh\037%s\037%s\037%s\037%.3900s\036\n' "$1" "$$" "$2" "${__hw_cut//$'\n'/$'\035'}" >>"$__hw_log" || :
} 2>/dev/null

__hw_is_library() {
  case $1 in
    /bin/* | /etc/* | /usr/bin/* | /usr/lib* | /usr/share/* | /usr/local/bin/* | /usr/local/Cellar/* | /opt/homebrew/*) ;;
    /nix/store/* | */node_modules/* | */site-packages/* | */.*env/bin/* | */.*env/shims/* | */.*env/libexec/*) ;;
    */.nvm/* | */.asdf/* | */.pyenv/* | "$__hw_folder"/*) ;;
    *) return 1 ;;
  esac
}

# Looks at code once, before it runs, for what would notice us.
__hw_inspect() {
  __hw_text=$__hw_text$1
  case $1 in *'$!'* | *'${!}'* | *BASH_COMMAND* | *' &'$'\n'* | *' &' | *' & '* | *' &)'*) __hw_may_wrap= ;; esac
  case $1 in *BASH_ENV*) __hw_hide_bash_env ;; esac
}

# Records each variable that a word of the command names. Reading RANDOM would change it.
__hw_values() {
  local IFS=' ' __hw_name __hw_all __hw_named=' _ RANDOM IFS '
  for __hw_name in ${__hw_command//[!abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_]/ }; do
    [[ $__hw_name == [0-9]* || $__hw_named == *" $__hw_name "* ]] && continue
    __hw_all=$__hw_name[*] __hw_named="$__hw_named$__hw_name "
    [[ ${!__hw_all+set} ]] && __hw_put value "$__hw_id" "$__hw_name=${!__hw_all}"
  done
}

# A function stands in for a program during one command, and so sees its arguments, its status and its hidden errors.
# The trap itself defines it, on one line, so that bash's own messages name the hook's file and line.
__hw_wrap() {
  local __hw_name=$1 __hw_variable
  [[ $__hw_may_wrap && $__hw_options != *[ax]* ]] || return 0
  __hw_name=${__hw_name//[\"\{\}]/}
  case $__hw_name in \$[A-Za-z_]*)
    __hw_variable=${__hw_name%%/*}
    __hw_name=${__hw_name#"$__hw_variable"} __hw_variable=${__hw_variable#?}
    [[ $__hw_variable == *[!A-Za-z0-9_]* ]] || __hw_name=${!__hw_variable}$__hw_name ;;
  esac
  case $__hw_name in '' | -* | *[!A-Za-z0-9_./+-]*) return 0 ;; esac
  case $__hw_name in [!A-Za-z]* | *[./+-]*) [[ -o posix ]] && return 0 ;; esac
  case $__hw_text in *"$__hw_name()"* | *"$__hw_name ()"* | *"function $__hw_name"*) return 0 ;; esac
  builtin declare -F "$__hw_name" >/dev/null && return 0
  [[ $__hw_shell_words == *" $__hw_name "* ]] && return 0
  # In code that has no file, a message from within a function would be worded differently.
  if [[ ! -f $2 ]]; then
    [[ $__hw_name != */* ]] && builtin type -P "$__hw_name" >/dev/null || __hw_find program "$__hw_name" || return 0
  fi
  __hw_wrapped=$__hw_name
  __hw_define="function $__hw_name { local __hw_open=1- __hw_code=0 __hw_errors= __hw_program=$__hw_id; builtin unset -f $__hw_name; \
__hw_before $__hw_name \"\$@\"; \
if __hw_starts_shell $__hw_name \"\$@\"; then __hw_start_shell $__hw_name \"\$@\"; \
elif [[ \$__hw_errors ]]; then $__hw_name \"\$@\" 2>|\"\$__hw_errors\"; \
else $__hw_name \"\$@\"; fi || __hw_code=\$?; __hw_after; return \"\$__hw_code\"; }"
}

__hw_shell_words=" . alias bg bind break builtin caller case cd command compgen complete compopt continue coproc declare \
dirs disown echo enable eval exec exit export false fc fg for getopts hash help history jobs kill let local logout \
mapfile popd printf pushd pwd read readarray readonly return select set shift shopt source suspend test times trap true \
type typeset ulimit umask unalias unset wait [ [[ "

# bash copies a function for each call, so what is rare has functions of its own. These two fail when they end the trace.

# Even a trap that does nothing doubles the time of a loop, so after very many commands only the last one is seen.
__hw_keeps_counting() {
  __hw_put many - ''
  ((__hw_commands > 100000)) || return 0
  __hw_put limit "$1" "$__hw_file"
  [[ $__hw_own_exit || $BASH_SUBSHELL != 0 ]] || builtin trap '{ __hw_put last "$?" "$BASH_COMMAND"; } 2>/dev/null' EXIT
  builtin trap - DEBUG
  return 1
}

# For a command that may change traps or options.
__hw_gets_along() {
  case $BASH_COMMAND in
    trap | trap\ *DEBUG* | trap\ *RETURN* | *'trap -p'* | *'$(trap)'* | *BASH_XTRACEFD=* | shopt\ *extdebug* | \
      set\ -v* | set\ -[a-z]v* | set\ -[a-z][a-z]v* | set\ *verbose* | readonly\ *IFS* | declare\ -r*IFS*)
      __hw_put conflict - "$__hw_file"
      [[ $__hw_own_exit ]] || builtin trap - EXIT
      builtin trap - DEBUG
      builtin set +T
      return 1 ;;
    trap\ *) __hw_own_exit=1 ;;
    set\ *[x\$]* | shopt\ *xtrace*) builtin trap "{ $__hw_trap; } 2>/dev/null" DEBUG ;;
  esac
}

__hw_change_file() {
  local __hw_file_text
  __hw_file=$1 __hw_in_library=
  __hw_is_library "$1" && __hw_in_library=1
  [[ $__hw_files == *"<$1>"* || $1 == "$__hw_folder"/* ]] && return
  __hw_files="$__hw_files<$1>"
  [[ -f $1 ]] && IFS= builtin read -r -d '' __hw_file_text <"$1"
  __hw_inspect "$__hw_file_text"
}

# $?, the status of the last command, the line, the file, the depth of calls, $1 and $2.
__hw_record() {
  [[ $__hw_wrapped == - ]] || builtin unset -f "$__hw_wrapped"
  if [[ $__hw_open ]]; then
    [[ $__hw_sets ]] && __hw_values
    __hw_put next "$__hw_id" "$1 $2"
  fi
  __hw_wrapped=- __hw_open= __hw_sets= __hw_command=${BASH_COMMAND:0:400} __hw_key=$(($3 * 512 + ${#BASH_COMMAND}))
  [[ $4 == "$__hw_file" ]] || __hw_change_file "$4"
  ((__hw_commands % 16384)) || __hw_keeps_counting "$3" || return
  case $__hw_command in *trap* | s[eh]* | *FD=* | *IFS*) __hw_gets_along || return ;; esac

  # What a subshell counts is lost with it, so it goes by the line that its parent no longer records.
  [[ $__hw_in_library${__hw_hot[__hw_key]} || (${__hw_hot_lines[$3]} && $BASH_SUBSHELL -gt $__hw_level) ]] && return
  ((++__hw_seen[__hw_key] < __hw_turns)) || __hw_hot[__hw_key]=- __hw_hot_lines[$3]=1 __hw_level=$BASH_SUBSHELL

  __hw_id=$BASH_SUBSHELL.$__hw_key __hw_open=+
  __hw_put step "$__hw_id" "$5 $1 $3"$'\037'"$PWD"$'\037'"$4"$'\037'"$__hw_command"
  # The values of a command that may set some are read after it.
  case $__hw_command in
    [A-Za-z_]*=* | \(\(* | read* | for\ * | printf\ -v* | mapfile* | getopts*) __hw_sets=1 ;;
    *\$*) __hw_values ;;
  esac
  [[ $__hw_command == *\$[12]* || $__hw_command == *[{#][12]* ]] && __hw_put value "$__hw_id" "1=$6" && __hw_put value "$__hw_id" "2=$7"
  __hw_first_word=${__hw_command%% *}
  [[ $__hw_first_word == *=* || $__hw_shell_words == *" $__hw_first_word "* ]] || __hw_wrap "$__hw_first_word" "$4"
}

# $?, $LINENO, $1, $2, all of PIPESTATUS, and $_, which as the last argument stays what it was. Fails when the trap
# has a wrapper to define.
__hw_step() {
  case ${FUNCNAME[1]-} in __hw_* | "$__hw_wrapped") return 0 ;; esac
  local __hw_options=$-
  builtin set +aux
  __hw_define= __hw_last=${!#}
  __hw_record "$1" "${@:$#-1:1}" "$2" "${BASH_SOURCE[1]}" "${#BASH_SOURCE[@]}" "$3" "$4"
  __hw_options=${__hw_options//[!aux]/}
  [[ -z $__hw_options ]] || builtin set "-$__hw_options"
  [[ -z $__hw_define ]]
} 2>/dev/null

# bash parses the trap anew for each command, so it is short, and ends at `case` for a command that has had its turns.
__hw_trap='__hw_step "$?" "$LINENO" "${1-}" "${2-}" "${PIPESTATUS[@]-0}" "$_"'
# An old bash lets a trap's commands change PIPESTATUS, but not those in a substitution.
((BASH_VERSINFO[0] >= 5)) && __hw_spare= ||
  __hw_spare="*PIPESTATUS*)case \$(__hw_may_wrap=;$__hw_trap) in esac;;"
__hw_trap='case ${__hw_spare:+$BASH_COMMAND}$((++__hw_commands[0]%16384>0))${__hw_hot[LINENO*512+${#BASH_COMMAND}]-}$__hw_open in '\
$__hw_spare'*1-);;*)'$__hw_trap'||{ builtin eval "$__hw_define";: "$__hw_last";};esac'

# The file that loads this one sets the DEBUG trap to __hw_first_trap, as its last act.
__hw_first_trap=-
if [[ $- != *v* ]] && ! __hw_is_library "${BASH_EXECUTION_STRING:+inline}$0"; then
  __hw_first_trap=$__hw_trap
  __hw_hide_all
  [[ $- != *x* ]] || __hw_first_trap="{ $__hw_trap; } 2>/dev/null"
  if [[ ${BASH_EXECUTION_STRING-} ]]; then
    __hw_inspect "$BASH_EXECUTION_STRING"
    # Before 5.1, bash counts the lines of such code from 0.
    builtin printf 'sh\037inline\037%s\037%s\037%s\036\n' "$$" "$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 501))" \
      "$BASH_EXECUTION_STRING" >>"$__hw_log"
  else
    __hw_put loaded "$PWD" "$0"
  fi
  # One more command, before which the last one's result is seen.
  builtin trap '{ : __hw_end; } 2>/dev/null' EXIT
  builtin set -T
fi
