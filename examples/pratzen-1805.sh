#!/usr/bin/env bash
# A turn of the brigade rules. Run it in an empty folder.
set -euo pipefail

nap new pratzen-1805

# Any question can be put without the roster.
nap brigade move --no-game --rate 20cm --route "10cm open, then rough"

# A Russian brigade of 1805 may not mix, but a battalion on the move does not count.
nap brigade deploy kamensky
nap brigade arrive ryazhsk

# The French advance. A column climbs at full rate, but must test.
nap brigade move ligne-14 --route "4cm open, 1cm goldbach, 3cm open, then heights" --depth 2cm
nap brigade formation-test ligne-14 --seed 1
nap brigade charge ligne-14 fanagoria --uphill
nap brigade move battery --route "6cm open, then vineyard"
nap brigade charge dragoons cossacks
nap brigade move dragoons --route '8" open, then vineyard'

# The allies answer. The recruits roll a 1.
nap brigade charge cossacks voltigeurs --route "3cm vineyard, then 15cm open"
nap brigade change-formation kerpen --to line --dice 1
nap brigade interpenetrate ryazhsk salzburg --melee

nap status
nap brigade end-turn
