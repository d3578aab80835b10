# The Third Coalition. In August 1805 Napoleon turned his army from the Channel to meet Austria,
# which had marched before the Russians could reach it. Prussia, courted by both, waited a year too
# long. Russia fought on until the peace of Tilsit, in the summer of 1807.
# The commanders and relative strengths follow history. The map, the ratings, the leanings, the
# forts and the terms of victory are stand-ins of nap's own.
format: 1
title: The Third Coalition, 1805 to 1807
rules: [campaign, economy, land, naval, diplomacy, logistics]
date: 1805-08
weather: clear

victory:
  stand_in: true
  last_turn: 1807-12
  start: {french: 26}
  objectives: {paris: 20, london: 20, vienna: 8, berlin: 8, munich: 4, lombardy: 4, hanover: 3, venetia: 3, warsaw: 4, campania: 2}
  per_loss: 1

nations:
  france:   {side: french, controlled: true, treasury: 20, political_points: 2, spy_networks: 1, at_war: [britain, austria, russia, sweden, naples]}
  britain:  {side: allies, controlled: true, treasury: 40, political_points: 1, at_war: [spain, holland, bavaria]}
  prussia:  {treasury: 12, leanings: {french: 11, allies: 8}}
  russia:   {side: allies, controlled: true, treasury: 8, at_war: [holland, bavaria]}
  ottomans: {treasury: 6, leanings: {french: 9, allies: 11}}
  austria:  {side: allies, controlled: true, treasury: 10, political_points: 1, at_war: [holland, bavaria]}
  spain:    {side: french, controlled: true, treasury: 5, at_war: [sweden, naples]}
  bavaria:  {side: french, minor: true, at_war: [sweden, naples]}
  holland:  {side: french, minor: true, at_war: [sweden, naples]}
  saxony:   {minor: true}
  denmark:  {minor: true}
  sweden:   {side: allies, minor: true}
  naples:   {side: allies, minor: true}
  portugal: {minor: true}
  italy:    {minor: true}
  poland:   {minor: true}

schedule:
  - date: 1805-09
    text: Berthier's staff and the corps system take the field.
    cards: {france: [berthier, corps-d-armee]}
    upgrades: {third-corps: skirmishers}
  - date: 1805-10
    text: Buxhowden brings a second Russian army to the frontier.
    forces:
      army-of-volhynia: {nation: russia, at: lithuania, generals: [{name: Buxhowden, command: 3}], units: [5 infantry, cossacks, artillery]}
  - date: 1806-11
    text: Bennigsen's army is ready.
    forces:
      army-of-the-north: {nation: russia, at: livonia, generals: [{name: Bennigsen, command: 6}], units: [6 infantry, 2 cossacks, heavy-artillery]}

# `home` is the owner unless stated. A border needs naming on one side only.
regions:
  # France and its conquests
  paris:         {owner: france, capital: true, adjacent: [picardy, normandy, lorraine, burgundy, loire]}
  picardy:       {owner: france, adjacent: [normandy, flanders, lorraine], ports: [channel]}
  normandy:      {owner: france, adjacent: [brittany, loire], ports: [channel]}
  brittany:      {owner: france, adjacent: [loire], ports: [bay-of-biscay]}
  loire:         {owner: france, adjacent: [gascony, burgundy, languedoc]}
  gascony:       {owner: france, adjacent: [languedoc, navarre], ports: [bay-of-biscay]}
  languedoc:     {owner: france, terrain: hills, adjacent: [provence, burgundy, catalonia]}
  provence:      {owner: france, terrain: hills, adjacent: [burgundy, piedmont], ports: [gulf-of-lion]}
  burgundy:      {owner: france, terrain: hills, adjacent: [lorraine, switzerland]}
  lorraine:      {owner: france, terrain: forest, adjacent: [flanders, rhineland, baden]}
  flanders:      {owner: france, adjacent: [amsterdam, rhineland]}
  rhineland:     {owner: france, terrain: hills, adjacent: [amsterdam, westphalia, hesse, baden]}
  piedmont:      {owner: france, home: italy, terrain: mountains, adjacent: [switzerland, lombardy, tuscany]}
  lombardy:      {owner: france, home: italy, depots: 1, adjacent: [switzerland, tyrol, venetia, tuscany]}
  hanover:       {owner: france, home: britain, adjacent: [westphalia, hesse, magdeburg, holstein, amsterdam]}
  # The Low Countries, Germany and the north
  amsterdam:     {owner: holland, adjacent: [westphalia], ports: [north-sea]}
  switzerland:   {terrain: mountains, adjacent: [baden, swabia, tyrol]}
  baden:         {owner: bavaria, depots: 1, depots_of: france, terrain: forest, adjacent: [hesse, swabia, franconia]}
  swabia:        {owner: bavaria, terrain: hills, adjacent: [franconia, munich, tyrol]}
  munich:        {owner: bavaria, adjacent: [franconia, tyrol, salzburg, bohemia]}
  hesse:         {terrain: forest, adjacent: [westphalia, franconia, dresden]}
  dresden:       {owner: saxony, terrain: hills, adjacent: [franconia, magdeburg, berlin, silesia, bohemia]}
  holstein:      {owner: denmark, adjacent: [copenhagen, pomerania]}
  copenhagen:    {owner: denmark, adjacent: [stockholm], ports: [baltic, north-sea]}
  stockholm:     {owner: sweden, terrain: forest, adjacent: [finland], ports: [baltic]}
  finland:       {owner: sweden, terrain: forest, adjacent: [st-petersburg]}
  # Prussia
  berlin:        {owner: prussia, capital: true, adjacent: [magdeburg, pomerania, silesia, warsaw]}
  magdeburg:     {owner: prussia, fortification: 2, adjacent: [pomerania]}
  westphalia:    {owner: prussia}
  franconia:     {owner: prussia, terrain: hills, adjacent: [bohemia]}
  pomerania:     {owner: prussia, adjacent: [east-prussia, warsaw], ports: [baltic]}
  silesia:       {owner: prussia, terrain: hills, adjacent: [warsaw, bohemia, moravia, galicia]}
  east-prussia:  {owner: prussia, terrain: forest, adjacent: [warsaw, lithuania], ports: [baltic]}
  warsaw:        {owner: prussia, home: poland, adjacent: [lithuania, galicia, volhynia]}
  # Austria
  vienna:        {owner: austria, capital: true, adjacent: [salzburg, bohemia, moravia, hungary, carinthia]}
  salzburg:      {owner: austria, terrain: hills, adjacent: [tyrol, carinthia, bohemia]}
  tyrol:         {owner: austria, terrain: mountains, adjacent: [venetia, carinthia]}
  venetia:       {owner: austria, home: italy, adjacent: [carinthia, rome], ports: [adriatic]}
  carinthia:     {owner: austria, terrain: mountains, adjacent: [hungary, croatia]}
  bohemia:       {owner: austria, terrain: hills, adjacent: [moravia]}
  moravia:       {owner: austria, fortification: 1, adjacent: [galicia, hungary]}
  galicia:       {owner: austria, home: poland, adjacent: [hungary, volhynia, moldavia]}
  hungary:       {owner: austria, adjacent: [croatia, serbia, wallachia]}
  croatia:       {owner: austria, terrain: hills, adjacent: [serbia], ports: [adriatic]}
  # Italy
  tuscany:       {terrain: hills, adjacent: [rome]}
  rome:          {terrain: hills, adjacent: [campania]}
  campania:      {owner: naples, terrain: hills, adjacent: [sicily], ports: [central-mediterranean]}
  sicily:        {owner: naples, terrain: hills, ports: [central-mediterranean]}
  # Russia
  st-petersburg: {owner: russia, capital: true, adjacent: [livonia, novgorod], ports: [baltic]}
  moscow:        {owner: russia, capital: true, adjacent: [novgorod, smolensk, kiev]}
  novgorod:      {owner: russia, terrain: forest, adjacent: [livonia, smolensk]}
  livonia:       {owner: russia, terrain: forest, adjacent: [lithuania], ports: [baltic]}
  lithuania:     {owner: russia, terrain: forest, adjacent: [smolensk, volhynia]}
  smolensk:      {owner: russia, adjacent: [kiev]}
  volhynia:      {owner: russia, adjacent: [kiev, moldavia]}
  kiev:          {owner: russia, adjacent: [crimea]}
  crimea:        {owner: russia, adjacent: [moldavia], ports: [black-sea]}
  # The Ottoman Empire and North Africa
  constantinople: {owner: ottomans, capital: true, adjacent: [bulgaria, greece, anatolia], ports: [aegean, black-sea]}
  moldavia:      {owner: ottomans, adjacent: [wallachia]}
  wallachia:     {owner: ottomans, adjacent: [serbia, bulgaria]}
  serbia:        {owner: ottomans, terrain: mountains, adjacent: [bulgaria, greece]}
  bulgaria:      {owner: ottomans, terrain: mountains, adjacent: [greece]}
  greece:        {owner: ottomans, terrain: mountains, ports: [aegean]}
  anatolia:      {owner: ottomans, terrain: hills, adjacent: [syria]}
  syria:         {owner: ottomans, adjacent: [egypt], ports: [eastern-mediterranean]}
  egypt:         {owner: ottomans, adjacent: [tripoli], ports: [eastern-mediterranean]}
  tripoli:       {owner: ottomans, north_africa: true, adjacent: [tunis], ports: [central-mediterranean]}
  tunis:         {owner: ottomans, north_africa: true, adjacent: [algiers], ports: [central-mediterranean]}
  algiers:       {owner: ottomans, north_africa: true, adjacent: [morocco], ports: [western-mediterranean]}
  morocco:       {north_africa: true, terrain: mountains, ports: [mid-atlantic]}
  # The Peninsula
  madrid:        {owner: spain, capital: true, adjacent: [navarre, asturias, western-spain, andalusia, valencia]}
  navarre:       {owner: spain, terrain: mountains, adjacent: [asturias, catalonia]}
  catalonia:     {owner: spain, terrain: hills, adjacent: [valencia], ports: [gulf-of-lion]}
  valencia:      {owner: spain, adjacent: [andalusia], ports: [western-mediterranean]}
  andalusia:     {owner: spain, terrain: hills, adjacent: [western-spain, gibraltar], ports: [mid-atlantic]}
  asturias:      {owner: spain, terrain: mountains, adjacent: [western-spain, lisbon], ports: [bay-of-biscay]}
  western-spain: {owner: spain, adjacent: [lisbon], ports: [mid-atlantic]}
  lisbon:        {owner: portugal, terrain: hills, ports: [mid-atlantic]}
  gibraltar:     {owner: britain, home: spain, fortification: 3, terrain: mountains, ports: [mid-atlantic, western-mediterranean]}
  # The British Isles
  london:        {owner: britain, capital: true, adjacent: [midlands, wessex], north: midlands, ports: [channel, north-sea]}
  wessex:        {owner: britain, adjacent: [midlands], ports: [channel]}
  midlands:      {owner: britain, adjacent: [scotland], ports: [irish-sea]}
  scotland:      {owner: britain, terrain: mountains, ports: [north-sea]}
  ireland:       {owner: britain, adjacent: [], ports: [irish-sea]}

seas:
  baltic:                {adjacent: [north-sea]}
  north-sea:             {adjacent: [channel]}
  channel:               {adjacent: [irish-sea, bay-of-biscay]}
  irish-sea:             {adjacent: [bay-of-biscay]}
  bay-of-biscay:         {adjacent: [mid-atlantic]}
  mid-atlantic:          {adjacent: [western-mediterranean]}
  western-mediterranean: {adjacent: [gulf-of-lion, central-mediterranean]}
  gulf-of-lion:          {adjacent: [central-mediterranean]}
  central-mediterranean: {adjacent: [adriatic, aegean, eastern-mediterranean]}
  adriatic:              {}
  aegean:                {adjacent: [black-sea, eastern-mediterranean]}
  eastern-mediterranean: {}
  black-sea:             {}

# A unit is `6 infantry`, or a mapping when there is more to say.
forces:
  grande-armee:
    name: Grande Armée
    nation: france
    at: lorraine
    generals: [{name: Napoleon, command: 12}, {name: Murat, command: 7}]
    units: [guard, {type: infantry, count: 10, skirmishers: true}, 2 light-cavalry, heavy-cavalry, 2 artillery]
    supply_trains: 1
  third-corps:
    nation: france
    at: lorraine
    generals: [{name: Davout, command: 10}]
    units: [4 infantry, light-cavalry, artillery]
  first-corps:
    nation: france
    at: hanover
    generals: [{name: Bernadotte, command: 6}]
    units: [3 infantry, light-cavalry]
  army-of-italy:
    nation: france
    at: lombardy
    generals: [{name: Masséna, command: 9}]
    units: [5 infantry, cavalry, artillery]
  home-forces:
    nation: britain
    at: london
    generals: [{name: Moore, command: 8}, {name: Wellington, command: 11}]
    units: [{type: infantry, cv: 3, count: 4}, light-cavalry, artillery]
  royal-army:
    nation: prussia
    at: berlin
    generals: [{name: Brunswick, command: 4}, {name: Blücher, command: 8}]
    units: [guard, 8 infantry, 2 cavalry, heavy-cavalry, 2 artillery]
  army-of-podolia:
    nation: russia
    at: volhynia
    generals: [{name: Kutuzov, command: 8}, {name: Bagration, command: 7}]
    units: [6 infantry, 2 cossacks, heavy-artillery]
  imperial-guard:
    nation: russia
    at: st-petersburg
    generals: [{name: Constantine, command: 4}]
    units: [guard, 3 infantry, heavy-cavalry]
  army-of-the-porte:
    nation: ottomans
    at: constantinople
    generals: [{name: Grand Vizier, command: 3}]
    units: [elite-infantry, 7 militia, 3 irregular-cavalry]
  danube:
    name: Army of the Danube
    nation: austria
    at: salzburg
    generals: [{name: Mack, command: 3}]
    units: [{type: infantry, cv: 1, count: 6}, light-cavalry, 2 artillery]
  adige:
    name: Army of the Adige
    nation: austria
    at: venetia
    generals: [{name: Archduke Charles, command: 9}]
    units: [elite-infantry, 6 infantry, 2 cavalry, artillery]
  army-of-castile:
    nation: spain
    at: madrid
    generals: [{name: Castaños, command: 5}]
    units: [{type: infantry, cv: 1, count: 5}, cavalry, artillery]
  bavarians:
    nation: bavaria
    at: baden
    generals: [{name: Wrede, command: 5}]
    units: [{type: infantry, cv: 1, count: 2}]

fleets:
  channel-fleet:  {nation: britain, at: channel, squadrons: 5}
  brest-blockade: {nation: britain, at: bay-of-biscay, squadrons: 3}
  nelson:         {nation: britain, at: mid-atlantic, squadrons: 5, admirals: 1}
  brest:          {nation: france, at: brittany, squadrons: 4}
  villeneuve:     {nation: france, at: andalusia, squadrons: 4, admirals: 1}
  gravina:        {nation: spain, at: andalusia, squadrons: 3}
  texel:          {nation: holland, at: amsterdam, squadrons: 1}
  kronstadt:      {nation: russia, at: st-petersburg, squadrons: 2}
  danish-fleet:   {nation: denmark, at: copenhagen, squadrons: 2}
  golden-horn:    {nation: ottomans, at: constantinople, squadrons: 2}
