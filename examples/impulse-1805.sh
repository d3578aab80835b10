#!/usr/bin/env bash
# A whole turn on the impulse track. Run it in an empty folder.
set -euo pipefail

nap new impulse-1805

# France plays a card for 4 CP, and adds a resource between two spends. It draws a card.
nap impulse play france --cp 4 --card "Grand Review"
nap impulse spend france --on unit
nap impulse play france resource --gains france=1
nap impulse spend france --on formation,formation
nap impulse pass france

# --done ends an impulse with the play. Britain's event draws a card and plays it.
nap impulse play britain event --card "Subsidies"
nap impulse play britain drawn --cp 3 --done

# The quiet part of the round, as a batch.
nap batch --write -g game.yaml > /dev/null <<'END'
{"do": "impulse.play", "names": ["austria", "event"], "facts": {"done": true}}
{"do": "impulse.play", "names": ["russia", "event"], "facts": {"done": true}}
{"do": "impulse.play", "names": ["prussia", "event"], "facts": {"done": true}}
{"do": "impulse.play", "names": ["spain", "event"], "facts": {"done": true}}
{"do": "impulse.pass", "names": ["ottomans", "sweden"]}
END

# Denmark is neutral: nap picks its card, the players turn it up, and it can only build.
nap impulse proxy denmark --seed 1
nap impulse proxy denmark --colour plain --cp 2
nap impulse spend denmark --on unit
nap impulse pass denmark

# Round 2. After Britain's impulse nap announces that France may preempt, and it does.
nap impulse play france event --done
nap impulse play britain event --done
nap impulse preempt france
nap impulse play france event --done
nap impulse play austria event --done

# Only France has cards now, so the turn ends with its next impulse. It keeps the rest.
nap impulse pass russia prussia spain ottomans sweden denmark
nap impulse play france event --done
nap impulse new-turn --deal france=4,britain=4,austria=3,russia=3,prussia=2,denmark=1
nap status
