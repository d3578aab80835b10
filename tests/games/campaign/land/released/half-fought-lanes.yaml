# A corner of Europe, as a club might track it. The map and the figures are simplified.
format: 1
title: Ulm, September 1805
rules: [campaign, economy, land, naval]
date: 1805-09
weather: clear

nations:
  france:  {side: french, controlled: true, treasury: 10, at_war: [austria, britain]}
  spain:   {side: french, controlled: true, treasury: 4, at_war: [britain]}
  bavaria: {side: french, minor: true, at_war: [austria]}
  austria: {side: allies, controlled: true, treasury: 6, at_war: [france, bavaria]}
  britain: {side: allies, controlled: true, treasury: 20, at_war: [france, spain]}
  prussia: {treasury: 12}   # neutral, for now

# `home` is the owner unless stated. A border needs naming on one side only.
regions:
  paris:         {owner: france, capital: true, adjacent: [lorraine, gascony]}
  lorraine:      {owner: france, terrain: forest, adjacent: [baden]}
  gascony:       {owner: france, adjacent: [asturias], ports: [bay-of-biscay]}
  baden:         {owner: france, terrain: forest, adjacent: [swabia, franconia]}
  franconia:     {owner: prussia, terrain: hills, adjacent: [swabia, berlin]}
  berlin:        {owner: prussia, capital: true}
  swabia:        {owner: austria, home: bavaria, terrain: hills, adjacent: [tyrol, munich]}
  munich:        {owner: bavaria, adjacent: [tyrol, vienna]}
  tyrol:         {owner: austria, terrain: mountains, adjacent: [vienna]}
  vienna:        {owner: austria, capital: true}
  madrid:        {owner: spain, capital: true, adjacent: [asturias, western-spain]}
  asturias:      {owner: spain, terrain: mountains, ports: [bay-of-biscay]}
  western-spain: {owner: spain, ports: [mid-atlantic]}
  london:        {owner: britain, capital: true, adjacent: [midlands], north: midlands, ports: [channel]}
  midlands:      {owner: britain}

seas:
  channel:       {adjacent: [bay-of-biscay]}
  bay-of-biscay: {adjacent: [mid-atlantic]}
  mid-atlantic:  {}

forces:
  grande-armee:
    name: Grande Armée
    nation: france
    at: swabia
    from: baden
    generals:
      - {name: Napoleon, command: 12}
      - {name: Murat, command: 7}
    units:
      - {type: guard}
      - {type: infantry, count: 6, skirmishers: true}
      - {type: light-cavalry, count: 2}
      - {type: heavy-cavalry}
      - {type: light-artillery, count: 2}

  danube:
    name: Army of the Danube
    nation: austria
    at: swabia   # should have left a week ago
    generals:
      - {name: Mack, command: 3}
    units:
      - {type: infantry, cv: 1, count: 6}
      - {type: light-cavalry}
      - {type: light-artillery, count: 2}

  bavarians:
    nation: bavaria
    at: munich
    units:
      - {type: infantry, cv: 1, count: 2}

  reserve:
    nation: austria
    at: vienna
    generals:
      - {name: Charles, command: 9}
    units:
      - {type: infantry, count: 4}

fleets:
  western-squadron: {nation: britain, at: bay-of-biscay, squadrons: 3}
  nelson:           {nation: britain, at: mid-atlantic, squadrons: 5}
  rochefort:        {nation: france, at: gascony, squadrons: 2}

battles:
  swabia:
    attacker: grande-armee
    defender: danube
    size: major
    board: lanes
    initiative: {winner: attacker, margin: 2, effect: secret-setup, attacks: attacker, routed: 0}
    fight:
      board: lanes
      round: 1
      phase: act
      turn: attacker
      first: defender
      retreat_from: 3
      players: attacker
      attacker:
        name: Grande Armée
        units:
          a01: {type: guard, cv: 4}
          a02: {type: infantry, cv: 2, skirmishers: true, at: left}
          a03: {type: infantry, cv: 2, skirmishers: true, at: left}
          a04: {type: infantry, cv: 2, skirmishers: true, at: centre}
          a05: {type: infantry, cv: 2, skirmishers: true, at: centre}
          a06: {type: infantry, cv: 2, skirmishers: true, at: right}
          a07: {type: infantry, cv: 2, skirmishers: true, at: right}
          a08: {type: light-cavalry, cv: 2, at: left}
          a09: {type: light-cavalry, cv: 2}
          a10: {type: heavy-cavalry, cv: 3}
          a11: {type: light-artillery, cv: 2, at: centre, acted: true, tired: true}
          a12: {type: light-artillery, cv: 2, at: right}
        generals:
          - {name: Napoleon, command: 12, napoleon: true}
          - {name: Murat, command: 7}
      defender:
        name: Army of the Danube
        units:
          d01: {type: infantry, cv: 1, at: left}
          d02: {type: infantry, cv: 1, at: centre, state: disordered}
          d03: {type: infantry, cv: 1, at: right}
          d04: {type: infantry, cv: 1, at: left}
          d05: {type: infantry, cv: 1, at: centre}
          d06: {type: infantry, cv: 1, at: right}
          d07: {type: light-cavalry, cv: 2, at: left}
          d08: {type: light-artillery, cv: 2, at: centre}
          d09: {type: light-artillery, cv: 2, at: right}
        generals:
          - {name: Mack, command: 3}
      selected: a08
