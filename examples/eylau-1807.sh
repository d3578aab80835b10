#!/usr/bin/env bash
# A turn of a board game on hexes, by a club's own rules. Run it in an empty folder.
set -euo pipefail

nap new eylau-1807

# The French soften a hex, and weigh one attacker against two.
nap club barrage senarmont ostermann --dice 5,2
nap odds club attack saint-hilaire ostermann,pahlen
nap odds club attack saint-hilaire,murat ostermann,pahlen
nap club attack saint-hilaire,murat pahlen,ostermann --dice 4

# The Russians answer.
nap club barrage battery augereau --dice 6,1
nap club attack sacken augereau --dice 3

nap club rally augereau,ostermann --dice 2,5
nap club next-turn --cards Flurries

nap status
nap replay
