/** The commands that a shell runs itself, with no program on PATH. */
export const BUILTINS = new Set(
  `. : [ alias bg break builtin cd command continue declare disown echo eval exec exit export false fg getopts hash jobs
  kill let local mapfile popd printf pushd pwd read readarray readonly return set shift shopt source test time trap true
  type typeset ulimit umask unalias unset wait`.split(/\s+/),
);
