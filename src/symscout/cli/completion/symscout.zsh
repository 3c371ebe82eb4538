#compdef symscout
# Completion for symscout in zsh, from `symscout completion zsh`.

_symscout_row() {
    case $1 in
    # The rows go here.
    *) return 1 ;;
    esac
}

_symscout() {
    local command=symscout flag= has_operand= is_text= kind word
    local -a offers
    for word in "${(@)words[2,CURRENT-1]}"; do
        if [[ -n $flag ]]; then
            flag=
        elif [[ $word == -- ]]; then
            is_text=1
            break
        elif [[ $word == -?* ]]; then
            if _symscout_row "$command $word" || _symscout_row "$word"; then flag=$word; fi
        elif [[ -z $has_operand && $word != - ]] && _symscout_row "$command $word"; then
            command+=" $word"
        else
            has_operand=1
        fi
    done
    if [[ -z $flag$is_text && $PREFIX == --*=* ]]; then
        flag=${PREFIX%%=*}
        compset -P 1 '*='
    fi

    kind=files offers=()
    if [[ -n $flag ]]; then
        _symscout_row "$command $flag" || _symscout_row "$flag"
    elif [[ -z $is_text && $PREFIX == -* ]]; then
        _symscout_row "$command -"
        _symscout_row -
    elif [[ -z $is_text$has_operand ]]; then
        _symscout_row "$command"
    fi

    case $kind in
    words) _describe symscout offers ;;
    folders) _files -/ ;;
    files) _files ;;
    esac
}

# As a file in $fpath, this is itself the function that the first Tab calls.
if [[ $funcstack[1] == _symscout ]]; then
    _symscout "$@"
else
    compdef _symscout symscout
fi
