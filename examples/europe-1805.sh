#!/usr/bin/env bash
# A year of the War of the Third Coalition, from August 1805 to August 1806.
# Run it in an empty folder. Seeds and typed dice make it go the same way each time.
set -euo pipefail

# Plays the requests on stdin in one process, and saves each of them.
play() { nap batch --write -g game.yaml > last-batch.jsonl; }

nap new europe-1805

# August. Each nation rolls its activations, and each march spends one.
nap campaign card france corps-d-armee
play <<'END'
{"do": "campaign.activations", "names": ["france"], "seed": 1}
{"do": "campaign.activations", "names": ["austria"], "seed": 2}
{"do": "campaign.activations", "names": ["russia"], "seed": 3}
{"do": "campaign.move", "names": ["grande-armee", "baden"]}
{"do": "campaign.move", "names": ["third-corps", "rhineland"]}
{"do": "campaign.move", "names": ["danube", "munich", "swabia"], "dice": [5]}
{"do": "campaign.move", "names": ["army-of-podolia", "galicia"]}
{"do": "campaign.turn"}
{"do": "campaign.activations", "names": ["france"], "seed": 4}
{"do": "campaign.move", "names": ["grande-armee", "swabia"]}
END

# September. Davout forces his march to join Napoleon, and Mack fails to slip away.
nap campaign move third-corps baden swabia --dice 4
nap avoid-battle danube grande-armee --dice 5
nap campaign engage swabia --seed 5

# The club fights Ulm with figures, and enters the result. The loser retreats by the map.
nap campaign result swabia --winner attacker \
  --lost "danube: 4 infantry, artillery" --lost "grande-armee: infantry"

# September's round has the colonial trade. Britain pays for Austria's new army.
nap economy round --seed 6
nap economy subsidy britain austria 15
nap economy buy austria "4 infantry" artillery --at moravia

# October and November. Napoleon marches on Vienna.
play <<'END'
{"do": "economy.buy", "names": ["france", "3 infantry", "horse artillery"]}
{"do": "economy.buy", "names": ["britain", "squadron"], "choices": {"at": "wessex"}}
{"do": "campaign.turn"}
{"do": "campaign.activations", "names": ["france"], "seed": 7}
{"do": "campaign.activations", "names": ["russia"], "seed": 8}
{"do": "campaign.merge", "names": ["grande-armee", "third-corps"]}
{"do": "campaign.move", "names": ["grande-armee", "tyrol", "salzburg"], "dice": [6]}
{"do": "campaign.move", "names": ["army-of-podolia", "moravia"]}
{"do": "campaign.turn"}
{"do": "campaign.activations", "names": ["france"], "seed": 9}
END
nap campaign move grande-armee vienna
nap campaign turn

# December. Austria has this turn to retake its capital, and the Russians try for it.
play <<'END'
{"do": "campaign.activations", "names": ["russia"], "seed": 10}
{"do": "campaign.move", "names": ["army-of-podolia", "vienna"]}
{"do": "campaign.engage", "names": ["vienna"], "seed": 11}
{"do": "campaign.result", "names": ["vienna"], "facts": {"winner": "defender", "lost": ["army-of-podolia: 3 infantry"]}}
{"do": "economy.round"}
END
nap campaign turn

# 1806. Austria makes peace and gives up two regions. A player takes Prussia to war.
nap campaign peace austria france bavaria
nap campaign control venetia france
play <<'END'
{"do": "campaign.control", "names": ["tyrol", "bavaria"]}
{"do": "campaign.ally", "names": ["austria", "none"]}
{"do": "campaign.revolt", "names": ["tyrol"]}
{"do": "campaign.turn"}
{"do": "campaign.turn"}
{"do": "economy.round"}
{"do": "campaign.turn"}
{"do": "campaign.turn"}
{"do": "campaign.turn"}
{"do": "economy.round"}
{"do": "campaign.turn"}
{"do": "campaign.ally", "names": ["prussia", "allies"]}
{"do": "campaign.war", "names": ["prussia", "france"]}
{"do": "economy.control", "names": ["prussia"]}
END
nap economy buy prussia "6 infantry" "heavy cavalry" general --seed 12
nap campaign turn
nap status
