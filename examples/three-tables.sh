#!/usr/bin/env bash
# A morning on three tables. Run it in an empty folder.
set -euo pipefail

nap new three-tables
nap multitable setup

# Plays rounds on one table, as its umpire would.
rounds() {
  for _ in $(seq "$2"); do
    echo "{\"do\": \"multitable.round\", \"names\": [\"$1\"]}"
  done | nap batch --write -g game.yaml > /dev/null
}

# The three umpires write to the one game at once, each at a different pace.
rounds west 2 & west=$!
rounds centre 4 & centre=$!
rounds east 3 & east=$!
for umpire in "$west" "$centre" "$east"; do wait "$umpire"; done

# At 11:00 in the centre, both sides name the reserve of 12:30.
nap multitable reserve yermolov
nap multitable reserve barrois --table west --sector ne

# Prussian cavalry leaves the west table. The centre is in round 5, so it enters in round 7.
nap multitable flank-entry jurgass --to centre --sector nw
nap multitable edge compans --distance 10in
nap multitable terrain compans --action ford --rate 15cm
nap multitable objective ford french
nap multitable losses briche --points 4 --broken

rounds centre 2
nap multitable enter jurgass --room none
nap multitable round centre
nap multitable enter yermolov
nap multitable forced-march yermolov --rate 15cm --enemy 80cm

nap multitable score
nap status
