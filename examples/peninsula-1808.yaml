# Spain has risen against the French. Each production round brings out partisans in every occupied
# Spanish region but Madrid: try `nap economy round`, then `nap status`. The map is nap's own.
format: 1
title: The Peninsula, June 1808
rules: [campaign, economy, land, naval]
date: 1808-06
insurrection: active

nations:
  france:   {side: french, controlled: true, treasury: 15, at_war: [spain, britain, portugal]}
  britain:  {side: allies, controlled: true, treasury: 30}
  spain:    {side: allies, controlled: true, treasury: 3, invaded: true, capital_lost: 1808-06}
  portugal: {side: allies, minor: true}

# `home` marks a region that its own nation has lost. A border needs naming on one side only.
regions:
  paris:         {owner: france, capital: true, adjacent: [gascony, languedoc], coordinates: [48.9, 2.4]}
  gascony:       {owner: france, adjacent: [languedoc, navarre], ports: [bay-of-biscay], coordinates: [44.0, -0.4]}
  languedoc:     {owner: france, terrain: hills, adjacent: [catalonia], ports: [western-mediterranean], coordinates: [43.6, 3.0]}
  navarre:       {owner: france, home: spain, terrain: mountains, adjacent: [old-castile, aragon], coordinates: [42.8, -1.6]}
  catalonia:     {owner: spain, terrain: hills, adjacent: [aragon, valencia], ports: [western-mediterranean], coordinates: [41.7, 1.8]}
  aragon:        {owner: spain, terrain: hills, adjacent: [old-castile, madrid, valencia], coordinates: [41.6, -0.9]}
  old-castile:   {owner: france, home: spain, adjacent: [asturias, western-spain, madrid], coordinates: [41.9, -4.3]}
  asturias:      {owner: spain, terrain: mountains, adjacent: [western-spain, oporto], ports: [bay-of-biscay], coordinates: [43.3, -6.0]}
  # Spain must retake its capital by the end of July, or sue for peace.
  madrid:        {owner: spain, capital: true, adjacent: [western-spain, la-mancha, valencia], coordinates: [40.4, -3.7]}
  la-mancha:     {owner: spain, adjacent: [western-spain, andalusia, valencia], coordinates: [39.1, -3.2]}
  valencia:      {owner: spain, adjacent: [andalusia], ports: [western-mediterranean], coordinates: [39.5, -0.4]}
  andalusia:     {owner: spain, terrain: hills, adjacent: [western-spain], ports: [mid-atlantic], coordinates: [37.5, -4.5]}
  western-spain: {owner: spain, adjacent: [oporto, lisbon], ports: [mid-atlantic], coordinates: [39.5, -6.3]}
  oporto:        {owner: portugal, terrain: mountains, adjacent: [lisbon], ports: [mid-atlantic], coordinates: [41.2, -8.6]}
  lisbon:        {owner: france, home: portugal, terrain: hills, ports: [mid-atlantic], coordinates: [38.7, -9.1]}
  london:        {owner: britain, capital: true, adjacent: [midlands], north: midlands, ports: [channel], coordinates: [51.5, -0.1]}
  midlands:      {owner: britain, coordinates: [52.8, -1.6]}

seas:
  channel:               {adjacent: [bay-of-biscay], coordinates: [50.1, -1.5]}
  bay-of-biscay:         {adjacent: [mid-atlantic], coordinates: [45.5, -4.5]}
  mid-atlantic:          {adjacent: [western-mediterranean], coordinates: [40.0, -13.0]}
  western-mediterranean: {coordinates: [38.0, 2.0]}

forces:
  murat:
    nation: france
    at: madrid
    from: old-castile
    generals: [{name: Murat, command: 7}]
    units: [5 infantry, 2 light-cavalry, artillery]
  duhesme:
    nation: france
    at: catalonia
    from: languedoc
    generals: [{name: Duhesme, command: 4}]
    units: [{type: infantry, cv: 1, count: 3}]
  junot:
    nation: france
    at: lisbon
    generals: [{name: Junot, command: 5}]
    units: [3 infantry, light-cavalry]
  army-of-andalusia:
    nation: spain
    at: la-mancha
    generals: [{name: Castaños, command: 6}]
    units: [{type: infantry, cv: 1, count: 6}, 2 militia, cavalry, artillery]
  army-of-galicia:
    nation: spain
    at: asturias
    generals: [{name: Blake, command: 4}]
    units: [{type: infantry, cv: 1, count: 3}, 2 militia]
  expedition:
    nation: britain
    at: oporto
    generals: [{name: Wellington, command: 11}]
    units: [{type: infantry, cv: 3, count: 4}, light-cavalry, artillery]

fleets:
  channel-fleet: {nation: britain, at: bay-of-biscay, squadrons: 4}
  tagus:         {nation: britain, at: mid-atlantic, squadrons: 3}
  rochefort:     {nation: france, at: gascony, squadrons: 2}
