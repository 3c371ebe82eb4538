# Completion for symscout in fish, from `symscout completion fish`.

# Prints the kind of what may follow, and then any words.
function __symscout_row
    switch $argv[1]
    # The rows go here.
    case '*'; return 1
    end
end

function __symscout
    set -l command symscout
    set -l current (commandline -ct)
    set -l flag
    set -l has_operand
    set -l is_text
    for word in (commandline -opc)[2..]
        if test -n "$flag"
            set flag
        else if test "$word" = --
            set is_text 1
            break
        else if string match -qr -- '^-.' $word
            if __symscout_row "$command $word" >/dev/null; or __symscout_row $word >/dev/null
                set flag $word
            end
        else if test -z "$has_operand" -a "$word" != -; and __symscout_row "$command $word" >/dev/null
            set command "$command $word"
        else
            set has_operand 1
        end
    end
    set -l prefix ''
    if test -z "$flag$is_text"; and set -l parts (string match -r -- '^(--[^=]+)=(.*)' "$current")
        set flag $parts[2]
        set prefix "$flag="
        set current $parts[3]
    end

    set -l row files
    if test -n "$flag"
        set row (__symscout_row "$command $flag"; or __symscout_row $flag)
    else if test -z "$is_text"; and string match -q -- '-*' "$current"
        set row (__symscout_row -) (__symscout_row "$command -")[2..]
    else if test -z "$is_text$has_operand"
        set row (__symscout_row $command)
    end

    switch "$row[1]"
        case words
            string join -- \n $prefix$row[2..]
        case folders
            string join -- \n $prefix(__fish_complete_directories "$current")
        case files
            string join -- \n $prefix(__fish_complete_path "$current")
    end
end

complete --command symscout --no-files --arguments '(__symscout)'
