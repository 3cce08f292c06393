_planet() {
    local line=${COMP_LINE:0:COMP_POINT}
    local word=${line##* }
    local kept=${word%"$2"} # bash replaces only what follows the last =
    COMPREPLY=()
    while IFS= read -r word; do
        COMPREPLY+=("${word#"$kept"}")
    done < <("${1/#\~/$HOME}" __complete "$line" 2>/dev/null)
    if [[ ${COMPREPLY[0]-} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
}
complete -o default -F _planet planet planet-server
