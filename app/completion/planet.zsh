_planet() {
    local -a found
    found=(${(f)"$(${~words[1]} __complete "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
    if (( ! $#found )); then
        _files
    elif [[ $found[1] == *= ]]; then
        compadd -S '' -a found
    else
        compadd -a found
    fi
}
compdef _planet planet planet-server
