#!/usr/bin/env bash
# One turn of the 1815 game, with hidden tracks. Run it in an empty folder.
set -euo pipefail

nap new waterloo-1815

# A side that gives --as will see no cohesion but its own. Without it, you are the umpire.
nap set hidden_tracks true

# Napoleon crosses the Sambre, while Grouchy's cavalry rides for Ghent. Suppose that Wellington
# has called in the corps that watch that road.
nap set corps.hill.at hal corps.dornberg.at hal corps.uxbridge.at brussels
nap waterloo move napoleon guard vandamme --to charleroi
nap waterloo move grouchy --to ghent

# Corps of either side try to come up. Reille does, and Pirch does not.
nap waterloo reinforce reille charleroi --dice 2
nap waterloo reinforce pirch charleroi --dice 5
nap odds waterloo combat charleroi --by winner
nap waterloo combat charleroi --defender-to ligny --seed 1
nap waterloo pass

# Each move after the first costs the Reserve a point.
nap waterloo move wellington reserve --to quatre-bras --as allies
nap waterloo move blucher thielmann --to ligny --as allies

# No one turned Grouchy out of Ghent, and Wellington's corps pay for it.
nap waterloo end-turn --as allies
nap status --as france
nap log --as france
