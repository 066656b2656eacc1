#!/bin/bash
# Prints what the installed completion offers for the last of the arguments.

# shellcheck source=/dev/null
source "tree/share/bash-completion/completions/$1"
compopt() { :; }
COMP_WORDS=("$@")
COMP_CWORD=$(($# - 1))
"_$1" "$1" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
for word in "${COMPREPLY[@]}"; do
  printf '%s\n' "$word"
done
