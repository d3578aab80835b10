#!/usr/bin/env bash
# Two turns of the battalion rules. Run it in an empty folder.
set -euo pipefail

nap new saalfeld-1806

# A tape measure needs no roster. With positions, nap measures for itself.
nap battalion measure --distance 9in --no-game
nap battalion command jagers

# Turn 1, French. In the reaction phase the guns fire, so they may not move later.
nap battalion phase
nap battalion act foot-guns --action shoot
nap battalion disrupt muffling --points 1
nap battalion phase # combat: nobody is in contact yet
nap battalion phase # activation: the units, then their subcommander
nap battalion act ligne-34 --target xavier --to 56,60
nap battalion act suchet --to 50,40
nap battalion phase # status: the smoke lifts

# Turn 2, Prussians. The charged battalion tries to form square, then fights.
nap battalion phase
nap battalion act xavier --formation square --seed 1
nap battalion phase
nap battalion combat ligne-34 xavier --seed 2
nap battalion phase
nap battalion recover muffling --dice 3
nap battalion phase --seed 3

nap status
