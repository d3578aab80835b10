#!/usr/bin/env bash
# October 1805 at sea: a convoy, an interception, a battle and its prizes.
set -euo pipefail

nap new trafalgar-1805

# Britain lands a force in Holland under escort. No enemy is in the North Sea, so nothing is rolled.
nap campaign activations britain --seed 1
nap naval convoy expedition amsterdam --escort keith

# Cornwallis sends a squadron to watch Biscay.
nap naval split cornwallis calder --squadrons 1
nap naval sail calder bay-of-biscay

# Ganteaume weighs his chance of getting past Calder, and takes it.
nap campaign activations france --seed 1
nap odds naval sail ganteaume asturias
nap naval sail ganteaume asturias --dice 64

# Villeneuve makes for Provence. Nelson's seven squadrons cannot miss him.
nap naval sail villeneuve provence --seed 1
nap status

# Gravina is in that sea too, and joins in. How will it go?
nap simulate naval battle mid-atlantic --runs 200 --seed 1

# The French player puts a Spanish squadron in the line, and leaves the rest to doctrine.
nap naval battle mid-atlantic --players attacker
nap naval battle mid-atlantic --choose spain
nap naval battle mid-atlantic --auto --seed 3
nap log 10 --detail 2

# Amsterdam falls, and the Dutch fleet must run past Keith.
nap campaign control amsterdam britain --dice 77

# The turn ends. Fleets may move again, and any prizes come a turn nearer to serving.
nap campaign turn
nap status
