# Completion for symscout in bash 3.2 or later, from `symscout completion bash`.

_symscout_row() {
    case $1 in
    # The rows go here.
    *) return 1 ;;
    esac
}

_symscout() {
    local command=symscout current=$2 flag= has_operand= is_text= kind=files word offers=()
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $flag ]]; then
            # Bash splits --flag=value into three words.
            [[ $word == = ]] || flag=
        elif [[ $word == -- ]]; then
            is_text=1
            break
        elif [[ $word == -?* ]]; then
            if _symscout_row "$command $word" || _symscout_row "$word"; then flag=$word; fi
        elif [[ ! $has_operand && $word != - ]] && _symscout_row "$command $word"; then
            command+=" $word"
        else
            has_operand=1
        fi
    done

    kind=files offers=()
    if [[ $flag ]]; then
        _symscout_row "$command $flag" || _symscout_row "$flag"
    elif [[ ! $is_text && $current == -* ]]; then
        _symscout_row "$command -"
        _symscout_row -
    elif [[ ! $is_text && ! $has_operand ]]; then
        _symscout_row "$command"
    fi

    # With no reply, bash itself completes a path, and quotes it.
    COMPREPLY=()
    case $kind in
    words)
        compopt +o default 2>/dev/null
        COMPREPLY=($(compgen -W "${offers[*]}" -- "$current"))
        ;;
    folders) compopt +o default -o dirnames 2>/dev/null ;;
    esac
    return 0
}

complete -o default -F _symscout symscout
