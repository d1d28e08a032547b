# Completion for pronk in bash. Commands and options are read from --help, so they are those of the program at hand.
_pronk() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]} help choices
  COMPREPLY=()
  if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
    choices=$("$program" --help | sed -n 's/^  \([a-z-]\+\) .*/\1/p')
  else
    help=$("$program" "$command" --help 2>/dev/null) || return 0
    # With no choices, bash completes file names.
    [[ $previous != --* || ! $help =~ "  $previous "[^\ ] ]] || return 0
    if [[ $word == -* ]]; then
      choices=$(sed -n 's/^  \(--[a-z0-9-]\+\) .*/\1/p' <<<"$help")
    else
      choices=$(sed -n '/^TOPIC is /{ s/^TOPIC is \|\..*\|,//g; s/ or / /p }' <<<"$help")
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _pronk pronk
