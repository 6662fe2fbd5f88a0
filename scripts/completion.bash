# shellcheck shell=bash
# Completes commands, options and games from lasker's own help, and anything else as a file.
_lasker() {
    local word=$2 before=$3 command=() each help words=''
    help=$("$1" --help)
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $each != -* && $help == *Subcommands:*$'\n'"  $each"[\ ,]* ]] || continue
        command+=("$each")
        help=$("$1" "${command[@]}" --help)
    done
    if [[ $before == --game ]]; then
        words=$("$1" show --game '?' 2>&1 | sed 's/.*: //; s/,//g')
    elif [[ $word == -* ]]; then
        words=$(grep -oE '^  (-[a-z],)?--[a-z-]+' <<<"$help" | grep -oE -- '--.*')
    elif [[ $before != -* ]]; then
        words=$(sed -n '/^Subcommands:/,/^$/s/^  \([a-z-]\+\).*/\1/p' <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _lasker lasker
