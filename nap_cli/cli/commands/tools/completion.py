from typing import Annotated

from typer import Argument, Option

from nap_cli.cli.output import print_file
from nap_cli.render.words import harmless
from nap_cli.text.matching import find

# Each script hands nap the line up to the cursor. A word that ends in . / or = is unfinished.
_SCRIPTS = {
    "bash": r"""_nap() {
    local line=${COMP_LINE:0:COMP_POINT} offer
    COMPREPLY=()
    while IFS=$'\t' read -r offer _; do
        # bash treats what follows = as a word of its own.
        [[ ${line##* } == --*=* ]] && offer=${offer#*=}
        COMPREPLY+=("$(printf %q "$offer" | sed 's/\\,/,/g')")
    done < <(nap completion --line "$line" 2>/dev/null)
    [[ ${COMPREPLY[0]} == *[./=] ]] && compopt -o nospace 2>/dev/null
    return 0
}
complete -F _nap nap
""",
    "zsh": r"""#compdef nap
_nap() {
    local -a whole partial
    local offer about
    nap completion --line "${(j: :)words[1,CURRENT-1]} $PREFIX" 2>/dev/null |
        while IFS=$'\t' read -r offer about; do
            if [[ $offer == *[./=] ]]; then partial+=("$offer")
            else whole+=("${offer//:/\\:}${about:+:$about}"); fi
        done
    _describe nap whole
    compadd -S '' -a partial
}
if [[ $funcstack[1] == _nap ]]; then _nap "$@"; else compdef _nap nap; fi
""",
    "fish": """complete -c nap -f -a '(nap completion --line (commandline -cp) 2>/dev/null)'
""",
}


def command(
    shell: Annotated[str, Argument(metavar="SHELL", help="bash, zsh or fish.")] = "bash",
    line: Annotated[
        str | None, Option("--line", metavar="TEXT", help="List what could finish this line.")
    ] = None,
) -> None:
    """Print the script that sets up Tab completion.

    For bash or zsh, put eval "$(nap completion bash)" or its zsh twin in your start-up file. For
    fish, put nap completion fish | source in config.fish.

    $ nap completion --line "nap avoid-battle --terr"
    """
    if line is None:
        print_file(_SCRIPTS[find(shell, {name: name for name in _SCRIPTS}, "the shells")])
        return
    from nap_cli.cli.completion import complete, split_line

    words, typed = split_line(line)
    offers = complete(words[1:], typed).items()
    print_file(
        "".join(f"{word}\t{harmless(about)}\n" for word, about in offers if word == harmless(word))
    )
