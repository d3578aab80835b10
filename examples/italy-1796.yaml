# Alvinczi comes to relieve Mantua. The map, the strengths and the ratings are nap's own.
format: 1
title: Arcole, November 1796
rules: [italy]
turn: 1
initiative: austria   # moves first, and wins tied combats
phase: command

# The three days of Arcole. Austria wins at once by the crossing at Legnago, which opens the road to
# Mantua. It is the weaker in the field, and so starts well ahead.
victory:
  stand_in: true
  last_turn: 3
  start: {austria: 30}
  objectives: {mantua: 6, verona: 5, rivoli: 3, arcole: 3, caldiero: 2, legnago: 2, vicenza: 2}
  per_loss: 1
  sudden: [{side: austria, holds: [legnago]}]

areas:
  trento:       {terrain: mountains, supply: austria, roads: [ala, bassano]}
  ala:          {terrain: mountains, roads: [rivoli]}
  rivoli:       {roads: [castelnuovo, verona]}
  bassano:      {supply: austria, roads: [vicenza]}
  vicenza:      {roads: [villanova, cologna]}
  villanova:    {roads: [caldiero, arcole]}
  caldiero:     {roads: [verona]}
  arcole:       {terrain: marsh, roads: [ronco, cologna]}
  cologna:      {roads: [legnago], destroyed_bridges: [legnago]}
  verona:       {terrain: town, roads: [castelnuovo, villafranca, ronco]}
  ronco:        {roads: [legnago]}
  legnago:      {roads: [mantua]}
  villafranca:  {roads: [mantua, castelnuovo]}
  castelnuovo:  {roads: [brescia]}
  brescia:      {supply: france}
  mantua:       {terrain: town}   # besieged while French units are here

# A leader's formation has his id.
leaders:
  bonaparte:  {nation: france, at: verona, rank: 1, strategic: 4, radius: 3, tactical: 3}
  massena:    {name: Masséna, nation: france, at: caldiero, strategic: 3, radius: 2, tactical: 2}
  augereau:   {nation: france, at: ronco, strategic: 3, radius: 1, tactical: 2}
  vaubois:    {nation: france, at: rivoli, rank: 3, strategic: 1, radius: 1, tactical: 1}
  alvinczi:   {nation: austria, at: vicenza, rank: 1, strategic: 2, radius: 1, tactical: 1}
  provera:    {nation: austria, at: villanova, strategic: 2, radius: 1, tactical: 1}
  davidovich: {nation: austria, at: trento, strategic: 1, radius: 1, tactical: 1}

units:
  rampon:       {nation: france, at: caldiero, formation: massena, infantry: 4, artillery: 1}
  menard:       {nation: france, at: caldiero, formation: massena, infantry: 3, hits: 1}
  bon:          {nation: france, at: ronco, formation: augereau, infantry: 4}
  verdier:      {nation: france, at: ronco, formation: augereau, infantry: 3, artillery: 1}
  guieu:        {nation: france, at: rivoli, formation: vaubois, infantry: 4, hits: 2}
  beaumont:     {nation: france, at: verona, cavalry: 3}   # answers to Bonaparte alone
  kilmaine:     {nation: france, at: mantua, infantry: 5}
  hohenzollern: {nation: austria, at: villanova, formation: provera, infantry: 4, cavalry: 2}
  liptay:       {nation: austria, at: villanova, formation: provera, infantry: 5, artillery: 2}
  schubirz:     {nation: austria, at: vicenza, infantry: 5, artillery: 1}
  brigido:      {nation: austria, at: arcole, infantry: 3}
  ocskay:       {nation: austria, at: ala, formation: davidovich, infantry: 5}
  wurmser:      {nation: austria, at: mantua, infantry: 4, garrison: true}
