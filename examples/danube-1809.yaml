# The war of 1809, for one evening. With Napoleon's veterans in Spain, Austria invaded Bavaria in
# April, and the Tyrol rose behind the French. Napoleon took Vienna in a month, was thrown back at
# Aspern, and won at Wagram in July. Peace came in October.
# The commanders and relative strengths follow history. The map, the ratings, the forts and the
# terms of victory are stand-ins of nap's own.
format: 1
title: The Danube, 1809
rules: [campaign, economy, land, naval, diplomacy, logistics]
date: 1809-04
weather: clear

victory:
  stand_in: true
  last_turn: 1809-10
  start: {french: 18}
  objectives: {vienna: 8, munich: 5, ratisbon: 3, prague: 3, tyrol: 3, venetia: 3, warsaw: 2, dresden: 2}
  per_loss: 1

nations:
  france:  {side: french, controlled: true, treasury: 10, political_points: 1, spy_networks: 1, cards: [corps-d-armee], at_war: [austria, tyrolese]}
  austria: {side: allies, controlled: true, treasury: 14, political_points: 2, at_war: [bavaria, saxony, poland, italy]}
  bavaria: {side: french, minor: true}
  saxony:  {side: french, minor: true}
  poland:  {side: french, minor: true}
  italy:   {side: french, minor: true}
  tyrolese: {name: The Tyrolese, side: allies, minor: true, at_war: [bavaria, saxony, poland, italy]}
  hesse:   {minor: true}

schedule:
  - date: 1809-05
    text: The Imperial Guard arrives from Spain.
    forces:
      imperial-guard: {nation: france, at: alsace, generals: [{name: Bessières, command: 6}], units: [2 guard, heavy-cavalry, artillery]}
  - date: 1809-06
    text: The Hungarian nobles take the field.
    forces:
      insurrection: {nation: austria, at: buda, generals: [{name: Archduke Joseph, command: 3}], units: [4 militia, 2 light-cavalry]}

regions:
  paris:     {owner: france, capital: true, adjacent: [lorraine, burgundy]}
  lorraine:  {owner: france, terrain: forest, adjacent: [alsace, burgundy, mainz]}
  burgundy:  {owner: france, terrain: hills, adjacent: [alsace, piedmont]}
  alsace:    {owner: france, fortification: 2, adjacent: [swabia, mainz]}
  mainz:     {owner: france, adjacent: [kassel, franconia]}
  piedmont:  {owner: france, home: italy, terrain: mountains, adjacent: [lombardy]}
  lombardy:  {owner: italy, fortification: 1, adjacent: [venetia, tyrol]}
  venetia:   {owner: italy, adjacent: [tyrol, carinthia, trieste], ports: [adriatic]}
  kassel:    {owner: hesse, terrain: forest, adjacent: [franconia, dresden]}
  swabia:    {owner: bavaria, terrain: hills, depots: 1, depots_of: france, adjacent: [franconia, ratisbon, munich, tyrol]}
  franconia: {owner: bavaria, terrain: hills, adjacent: [ratisbon, pilsen, dresden]}
  ratisbon:  {owner: bavaria, adjacent: [munich, pilsen, linz]}
  munich:    {owner: bavaria, adjacent: [tyrol, salzburg, linz]}
  tyrol:     {owner: bavaria, home: austria, terrain: mountains, revolt: true, adjacent: [salzburg, carinthia]}
  dresden:   {owner: saxony, terrain: hills, adjacent: [prague, posen]}
  posen:     {owner: poland, adjacent: [warsaw]}
  warsaw:    {owner: poland, adjacent: [galicia]}
  vienna:    {owner: austria, capital: true, fortification: 1, adjacent: [linz, styria, moravia, raab]}
  linz:      {owner: austria, terrain: hills, adjacent: [salzburg, pilsen, styria]}
  salzburg:  {owner: austria, home: bavaria, terrain: mountains, adjacent: [carinthia, styria]}
  pilsen:    {owner: austria, terrain: forest, adjacent: [prague]}
  prague:    {owner: austria, adjacent: [moravia]}
  moravia:   {owner: austria, adjacent: [galicia, raab]}
  galicia:   {owner: austria, home: poland, adjacent: [buda]}
  styria:    {owner: austria, terrain: hills, adjacent: [carinthia, raab, trieste]}
  carinthia: {owner: austria, terrain: mountains, adjacent: [trieste]}
  trieste:   {owner: austria, terrain: hills, ports: [adriatic]}
  raab:      {owner: austria, adjacent: [buda]}
  buda:      {owner: austria}

seas:
  adriatic: {}

forces:
  army-of-germany:
    nation: france
    at: swabia
    generals: [{name: Napoleon, command: 12}, {name: Masséna, command: 9}, {name: Lannes, command: 9}]
    units: [4 infantry, {type: infantry, cv: 1, count: 3}, light-cavalry, heavy-cavalry, artillery]
    supply_trains: 1
  davout:
    nation: france
    at: ratisbon
    generals: [{name: Davout, command: 10}]
    units: [{type: infantry, count: 5, skirmishers: true}, light-cavalry, artillery]
  army-of-italy:
    nation: france
    at: venetia
    generals: [{name: Eugène, command: 5}]
    units: [4 infantry, cavalry]
  bavarians: {nation: bavaria, at: munich, generals: [{name: Wrede, command: 5}], units: [3 infantry]}
  saxons: {nation: saxony, at: dresden, generals: [{name: Bernadotte, command: 5}], units: [{type: infantry, cv: 1, count: 2}]}
  poles: {nation: poland, at: warsaw, generals: [{name: Poniatowski, command: 7}], units: [infantry, light-cavalry]}
  main-army:
    nation: austria
    at: linz
    generals: [{name: Archduke Charles, command: 9}, {name: Hiller, command: 5}]
    units: [2 elite-infantry, 10 infantry, 2 light-cavalry, heavy-cavalry, 3 artillery]
    supply_trains: 1
  bohemian-corps:
    nation: austria
    at: pilsen
    generals: [{name: Bellegarde, command: 5}]
    units: [4 infantry, light-cavalry, artillery]
  inner-austria:
    nation: austria
    at: carinthia
    generals: [{name: Archduke John, command: 4}]
    units: [4 infantry, militia, light-cavalry]
  galician-corps: {nation: austria, at: galicia, generals: [{name: Archduke Ferdinand, command: 4}], units: [2 infantry, cavalry]}
  landwehr: {nation: austria, at: vienna, generals: [], units: [3 militia]}
  hofer: {nation: tyrolese, at: tyrol, generals: [{name: Hofer, command: 4}], units: [2 militia]}

fleets:
  venice-squadron: {nation: italy, at: venetia, squadrons: 1}
  trieste-squadron: {nation: austria, at: trieste, squadrons: 1}
