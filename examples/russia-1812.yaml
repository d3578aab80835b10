# The invasion of Russia. Napoleon crossed the Niemen in June 1812 with twice the numbers of the
# armies before him. They fell back, fought at Borodino, and left him Moscow, but would not treat.
# Hunger and then the cold destroyed his army, and at the year's end Prussia deserted him.
# The commanders and relative strengths follow history. The map, the ratings, the forts and the
# terms of victory are stand-ins of nap's own.
format: 1
title: Russia, 1812
rules: [campaign, economy, land, naval, diplomacy, logistics]
date: 1812-06
weather: clear

victory:
  stand_in: true
  last_turn: 1813-03
  start: {french: 42}
  objectives: {moscow: 10, st-petersburg: 10, smolensk: 5, vilna: 4, riga: 3, kiev: 3, warsaw: 6, danzig: 4}
  per_loss: 1

nations:
  france:  {side: french, controlled: true, treasury: 10, political_points: 1, spy_networks: 1, cards: [berthier, corps-d-armee], at_war: [russia]}
  russia:  {side: allies, controlled: true, treasury: 16, political_points: 1, at_war: [poland, saxony, prussia, austria]}
  # Both sent only a corps, and unwillingly, so here they are minor nations.
  prussia: {side: french, minor: true}
  austria: {side: french, minor: true}
  poland:  {side: french, minor: true}
  saxony:  {side: french, minor: true}
  sweden:  {minor: true}

schedule:
  - date: 1812-08
    text: Kutuzov is called to command, with the Moscow militia.
    forces:
      kutuzov: {nation: russia, at: moscow, generals: [{name: Kutuzov, command: 8}], units: [2 infantry, 4 militia, 2 cossacks]}
  - date: 1812-09
    text: Victor's corps follows the army, and peace with the Turks frees Chichagov's.
    forces:
      victor: {nation: france, at: konigsberg, generals: [{name: Victor, command: 6}], units: [3 infantry, light-cavalry]}
      army-of-the-danube: {nation: russia, at: podolia, generals: [{name: Chichagov, command: 4}], units: [4 infantry, cossacks, artillery]}
  - date: 1813-02
    text: Prussia changes sides.
    sides: {prussia: allies}

regions:
  paris:      {owner: france, capital: true, adjacent: [rhineland]}
  rhineland:  {owner: france, terrain: hills, adjacent: [dresden, brandenburg]}
  dresden:    {owner: saxony, terrain: hills, adjacent: [brandenburg, posen]}
  brandenburg: {owner: prussia, adjacent: [posen, danzig]}
  danzig:     {owner: france, home: prussia, fortification: 2, depots: 1, adjacent: [posen, konigsberg], ports: [baltic]}
  konigsberg: {owner: prussia, terrain: forest, depots: 1, depots_of: france, adjacent: [warsaw, kovno, courland], ports: [baltic]}
  posen:      {owner: poland, adjacent: [warsaw, galicia]}
  warsaw:     {owner: poland, depots: 1, depots_of: france, adjacent: [grodno, brest, galicia]}
  galicia:    {owner: austria, home: poland, adjacent: [volhynia, podolia]}
  courland:   {owner: russia, terrain: forest, adjacent: [kovno, riga]}
  riga:       {owner: russia, fortification: 2, adjacent: [polotsk, pskov], ports: [baltic]}
  kovno:      {owner: russia, home: poland, terrain: forest, adjacent: [vilna, grodno]}
  grodno:     {owner: russia, home: poland, terrain: forest, adjacent: [vilna, minsk, brest]}
  brest:      {owner: russia, home: poland, terrain: forest, adjacent: [minsk, volhynia]}
  vilna:      {owner: russia, home: poland, adjacent: [minsk, polotsk, vitebsk]}
  minsk:      {owner: russia, terrain: forest, adjacent: [vitebsk, mogilev]}
  volhynia:   {owner: russia, adjacent: [kiev, podolia]}
  podolia:    {owner: russia, adjacent: [kiev]}
  kiev:       {owner: russia, fortification: 1, adjacent: [mogilev, orel]}
  polotsk:    {owner: russia, terrain: forest, adjacent: [vitebsk, pskov]}
  vitebsk:    {owner: russia, adjacent: [smolensk, mogilev]}
  mogilev:    {owner: russia, adjacent: [smolensk]}
  smolensk:   {owner: russia, fortification: 1, adjacent: [vyazma, kaluga]}
  vyazma:     {owner: russia, adjacent: [borodino, kaluga, tver]}
  borodino:   {owner: russia, terrain: hills, adjacent: [moscow, kaluga]}
  moscow:     {owner: russia, capital: true, adjacent: [tver, kaluga, ryazan]}
  kaluga:     {owner: russia, depots: 1, adjacent: [orel, ryazan]}
  orel:       {owner: russia, adjacent: [ryazan]}
  ryazan:     {owner: russia}
  tver:       {owner: russia, terrain: forest, adjacent: [novgorod]}
  pskov:      {owner: russia, terrain: forest, adjacent: [novgorod]}
  novgorod:   {owner: russia, terrain: forest, adjacent: [st-petersburg]}
  st-petersburg: {owner: russia, capital: true, fortification: 1, ports: [baltic]}
  stockholm:  {owner: sweden, terrain: forest, adjacent: [], ports: [baltic]}

seas:
  baltic: {}

forces:
  grande-armee:
    name: Grande Armée
    nation: france
    at: konigsberg
    generals: [{name: Napoleon, command: 12}, {name: Ney, command: 7}, {name: Murat, command: 7}]
    units: [3 guard, 9 infantry, 2 light-cavalry, 2 heavy-cavalry, 2 artillery, heavy-artillery]
    supply_trains: 1
  davout:
    nation: france
    at: konigsberg
    generals: [{name: Davout, command: 10}]
    units: [{type: infantry, count: 6, skirmishers: true}, light-cavalry, artillery]
  eugene:
    name: Eugène
    nation: france
    at: warsaw
    generals: [{name: Eugène, command: 6}, {name: Jérôme, command: 2}]
    units: [4 infantry, {type: infantry, cv: 1, count: 4}, cavalry, artillery]
  poles: {nation: poland, at: warsaw, generals: [{name: Poniatowski, command: 7}], units: [3 infantry, light-cavalry]}
  prussians: {nation: prussia, at: konigsberg, generals: [{name: Yorck, command: 6}], units: [2 infantry]}
  austrians: {nation: austria, at: galicia, generals: [{name: Schwarzenberg, command: 5}], units: [2 infantry, light-cavalry]}
  first-army:
    nation: russia
    at: vilna
    generals: [{name: Barclay, command: 7}]
    units: [guard, 7 infantry, cavalry, heavy-cavalry, cossacks, 2 heavy-artillery]
  second-army:
    nation: russia
    at: minsk
    generals: [{name: Bagration, command: 7}]
    units: [4 infantry, 2 cossacks, artillery]
  third-army:
    nation: russia
    at: volhynia
    generals: [{name: Tormasov, command: 5}]
    units: [3 infantry, cavalry]
  wittgenstein: {nation: russia, at: polotsk, generals: [{name: Wittgenstein, command: 6}], units: [3 infantry]}

fleets:
  kronstadt: {nation: russia, at: st-petersburg, squadrons: 2, admirals: 1}
  danzig-flotilla: {nation: france, at: danzig, squadrons: 1}
