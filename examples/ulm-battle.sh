#!/usr/bin/env bash
# Napoleon catches Mack in Swabia. Run this in an empty folder.
set -euo pipefail

nap new ulm-1805

# Should the French fight? Doctrine plays both sides, a hundred times over.
nap simulate land battle swabia --runs 100 --seed 1

# Take the French, and leave the Austrians to doctrine. nap rolls the initiative, lets the
# Austrians deploy, draws the board and waits.
nap land battle swabia --players attacker --seed 3

# Each order is a unit and then what it does. The Guard, a01, stays back to shield the Emperor.
nap land battle swabia \
  --choose a02 --choose left --choose a03 --choose left --choose a08 --choose left \
  --choose a04 --choose centre --choose a05 --choose centre --choose a11 --choose centre \
  --choose a06 --choose right --choose a07 --choose right --choose a12 --choose right \
  --choose done --seed 4

# The battle is kept in the game file. Ask what one attack would do, and then make it.
nap status
nap odds land attack a11 d02
nap land battle swabia --choose a11 --choose d02 --seed 5

# The summary gives each attack a number in brackets, which calls up all its dice.
nap log 3 --detail 1

# Doctrine fights the rest: the rounds, the pursuit, the generals' fates and the retreat.
nap land battle swabia --auto --seed 6
nap status
