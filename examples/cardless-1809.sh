#!/usr/bin/env bash
# A whole year of the cardless game. Run it in an empty folder.
set -euo pipefail

nap new cardless-1809

# Austria was first last year, so it opens. France outbids it and pays partly in tokens.
# Doctrine settles the other places.
nap cardless auction --bid 1 --bid 3 --bid pass --bid pass --tokens 2 --auto

# Spring. An action is one or two deeds.
nap cardless act france "force-march rhine swabia bavaria" "march toulon adriatic"
nap cardless act austria "march danube bavaria"
nap cardless act britain "march expedition bavaria"

# Three armies share Bavaria in peace until France declares battle.
nap cardless act france "declare bavaria austria" "refit italy +infantry +cavalry"

# What are Austria's chances alone, and with the British?
nap odds cardless battle bavaria --by winner
nap odds cardless battle bavaria --defender-ally britain --by winner

# Britain lends its army. France will fall back to Swabia if it is down to two units.
nap cardless battle bavaria --defender-ally britain --attacker-withdraws-at 2 --to swabia \
    --seed 5 --auto

# Austria turns on the lone French fleet, again with British help.
nap cardless act austria "declare adriatic"
nap cardless sea-battle adriatic --attacker-ally britain --seed 1 --auto

# Three passes in a row end spring, and three more each end summer and autumn.
for power in britain france austria france austria britain france austria britain; do
    echo "{\"do\": \"cardless.act\", \"names\": [\"$power\", \"pass\"]}"
done | nap batch --write -g game.yaml > /dev/null

# Winter. The year ends when all have paid.
for power in france austria britain; do
    nap cardless upkeep "$power"
done
nap status
