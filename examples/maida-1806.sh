#!/usr/bin/env bash
# A turn with figures: the brigade rules move them, and a club's own make them fight.
# Run it in an empty folder.
set -euo pipefail

nap new maida-1806
nap club

# The French come on, and the guns open at long range.
nap brigade move legere-1 --route "4cm open, 1cm lamato, then open"
nap club fire guns ligne-42 --range long --dice 6,3,2

# What would a volley do at each range? Then the real one: its dice, and two for morale.
nap odds club fire light-battalion legere-1 --vary range --by morale
nap club fire light-battalion legere-1 --range close --dice 6,5,4,3,1,2,3

# The second column charges home.
nap brigade charge ligne-42 highlanders
nap club melee ligne-42 highlanders --modifier "+1 Reynier leads it" --dice 3,3,5,4

# Each side puts itself in order.
nap club morale legere-1 --rally --general --dice 4,3
nap club reform highlanders

nap brigade end-turn
nap status
nap replay
