#!/usr/bin/env bash
# One turn of the 1796 game. Run it in an empty folder.
set -euo pipefail

nap new italy-1796

# Brigido and the garrison of Mantua are beyond any leader's reach.
nap italy command

# Austria has the initiative, and falls on Masséna at Caldiero.
nap italy move provera --with-units --to caldiero
nap italy move alvinczi schubirz --to caldiero
nap odds italy combat caldiero --by winner

# The French try to join him. A failed try is the only one of the phase.
nap italy march-to-guns bonaparte caldiero --dice 3
nap italy march-to-guns bon caldiero --dice 1

# The dice: the bombardment, then attacker and defender in each round.
nap italy combat caldiero --dice 2,3,2,2,1 --defender-stance fight
nap italy retreat caldiero
nap italy pursuit caldiero --seed 2
nap italy pass

# France answers across the marsh at Arcole.
nap italy move augereau --with-units --to arcole
nap italy combat arcole --dice 2,4,2,3 --defender-stance fight
nap italy retreat arcole --to cologna
nap italy pass

nap italy rally guieu --seed 1
nap italy end-turn --initiative france
nap status
