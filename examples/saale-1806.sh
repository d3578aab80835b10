#!/usr/bin/env bash
# The first turn of 1806 under fog of war. Each player adds --as, and sees only their own side.
set -euo pipefail

nap new saale-1806

# Each side deploys in secret and is dealt its hand.
nap corps setup france --as france --seed 1 \
  --place napoleon=bamberg,murat=bamberg,bessieres=bamberg \
  --place lannes=coburg,davout=kronach,ney=bayreuth,soult=munchberg \
  --vedettes bamberg,bamberg,coburg,kronach,munchberg
nap corps setup prussia --as prussia --seed 2 \
  --place frederick-william=erfurt,brunswick=erfurt,ruchel=gotha \
  --place hohenlohe=jena,kalckreuth=weimar,tauentzien=schleiz \
  --vedettes saalfeld,kahla,gera
nap status --as france

# A French vedette rides to Schleiz, learns that a corps is there, and is lost.
nap corps move france-vedette-5 --to hof,schleiz --as france --seed 3

# Prussia feints with a vedette and follows with a corps. To France the two moves look alike.
nap corps move prussia-vedette-2 --to auma --as prussia --seed 4
nap corps move hohenlohe --to kahla --as prussia --seed 5

# Lannes finds only a vedette at Saalfeld, so his attack is a plain move.
nap corps move lannes --to grafenthal,saalfeld --attack --as france --seed 6

# Davout's moving attack reveals the blocks at Schleiz. Their strength stays hidden, so France
# can have odds only on a guess.
nap corps move davout --to lobenstein,schleiz --attack --as france --seed 7
nap odds corps combat schleiz --as france --defender-corps infantry=4 --by winner

# The combat waits whenever the other side may play an event: before the cards are drawn, at the
# retreat and at the pursuit. France wins, and the way back is Prussia's to choose.
nap corps combat schleiz --as france --seed 8
nap corps combat schleiz --as prussia --seed 9
nap corps combat schleiz --as france
nap corps combat schleiz --as prussia --retreat-to auma
nap corps combat schleiz --as france
nap corps combat schleiz --as prussia --seed 10

# Each side plays its own recovery cards, and the second ends the turn.
nap corps recovery --as france
nap corps recovery --as prussia

# What Prussia may be sent: its view of the game, and its account of the evening.
nap view --as prussia --output prussia.yaml
nap status --game prussia.yaml
nap log --as prussia --markdown > evening.md
