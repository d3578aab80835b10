# Europe on the eve of the Third Coalition's war. The map is nap's own, and the armies and fleets
# are plausible rather than exact. europe-1805.sh plays a year of it.
format: 1
title: Europe, August 1805
rules: [campaign, economy, land, naval]
date: 1805-08
weather: clear

nations:
  france:   {side: french, controlled: true, treasury: 20, at_war: [britain, austria, russia]}
  britain:  {side: allies, controlled: true, treasury: 40, at_war: [spain, holland]}
  prussia:  {treasury: 12}   # neutral, and saving its points until a player takes it
  russia:   {side: allies, controlled: true, treasury: 8}
  ottomans: {treasury: 6}
  austria:  {side: allies, controlled: true, treasury: 10, at_war: [bavaria]}
  spain:    {side: french, controlled: true, treasury: 5}
  bavaria:  {side: french, minor: true}
  holland:  {side: french, minor: true}
  saxony:   {minor: true}
  denmark:  {minor: true}
  sweden:   {side: allies, minor: true}
  naples:   {side: allies, minor: true}
  portugal: {minor: true}

# `home` is the owner unless stated. A border needs naming on one side only.
regions:
  # France and its conquests
  paris:         {owner: france, capital: true, adjacent: [picardy, normandy, lorraine, burgundy, loire], coordinates: [48.9, 2.4]}
  picardy:       {owner: france, adjacent: [normandy, flanders, lorraine], ports: [channel], coordinates: [50.1, 2.3]}
  normandy:      {owner: france, adjacent: [brittany, loire], ports: [channel], coordinates: [49.2, -0.4]}
  brittany:      {owner: france, adjacent: [loire], ports: [bay-of-biscay], coordinates: [48.2, -3.0]}
  loire:         {owner: france, adjacent: [gascony, burgundy, languedoc], coordinates: [47.2, 0.0]}
  gascony:       {owner: france, adjacent: [languedoc, navarre], ports: [bay-of-biscay], coordinates: [44.0, -0.4]}
  languedoc:     {owner: france, terrain: hills, adjacent: [provence, burgundy, catalonia], coordinates: [43.6, 3.0]}
  provence:      {owner: france, terrain: hills, adjacent: [burgundy, piedmont], ports: [gulf-of-lion], coordinates: [43.6, 6.0]}
  burgundy:      {owner: france, terrain: hills, adjacent: [lorraine, switzerland], coordinates: [47.0, 4.8]}
  lorraine:      {owner: france, terrain: forest, adjacent: [flanders, rhineland, baden], coordinates: [48.9, 6.2]}
  flanders:      {owner: france, adjacent: [amsterdam, rhineland], coordinates: [50.9, 4.0]}
  rhineland:     {owner: france, terrain: hills, adjacent: [amsterdam, westphalia, hesse, baden], coordinates: [50.4, 7.2]}
  piedmont:      {owner: france, terrain: mountains, adjacent: [switzerland, lombardy, tuscany], coordinates: [45.1, 7.7]}
  lombardy:      {owner: france, adjacent: [switzerland, tyrol, venetia, tuscany], coordinates: [45.5, 9.7]}
  hanover:       {owner: france, adjacent: [westphalia, hesse, magdeburg, holstein, amsterdam], coordinates: [52.6, 9.7]}
  # The Low Countries, Germany and the north
  amsterdam:     {owner: holland, adjacent: [westphalia], ports: [north-sea], coordinates: [52.4, 4.9]}
  switzerland:   {terrain: mountains, adjacent: [baden, swabia, tyrol], coordinates: [46.9, 8.0]}
  baden:         {owner: bavaria, terrain: forest, adjacent: [hesse, swabia, franconia], coordinates: [48.7, 8.2]}
  swabia:        {owner: bavaria, terrain: hills, adjacent: [franconia, munich, tyrol], coordinates: [48.4, 10.0]}
  munich:        {owner: bavaria, adjacent: [franconia, tyrol, salzburg, bohemia], coordinates: [48.1, 11.6]}
  hesse:         {terrain: forest, adjacent: [westphalia, franconia, dresden], coordinates: [50.7, 9.0]}
  dresden:       {owner: saxony, terrain: hills, adjacent: [franconia, magdeburg, berlin, silesia, bohemia], coordinates: [51.1, 13.7]}
  holstein:      {owner: denmark, adjacent: [copenhagen, pomerania], coordinates: [54.2, 10.0]}
  copenhagen:    {owner: denmark, adjacent: [stockholm], ports: [baltic, north-sea], coordinates: [55.7, 12.6]}
  stockholm:     {owner: sweden, terrain: forest, adjacent: [finland], ports: [baltic], coordinates: [59.3, 18.1]}
  finland:       {owner: sweden, terrain: forest, adjacent: [st-petersburg], coordinates: [61.0, 24.5]}
  # Prussia
  berlin:        {owner: prussia, capital: true, adjacent: [magdeburg, pomerania, silesia, warsaw], coordinates: [52.5, 13.4]}
  magdeburg:     {owner: prussia, adjacent: [pomerania], coordinates: [52.1, 11.6]}
  westphalia:    {owner: prussia, coordinates: [51.8, 7.8]}
  franconia:     {owner: prussia, terrain: hills, adjacent: [bohemia], coordinates: [49.7, 10.9]}
  pomerania:     {owner: prussia, adjacent: [east-prussia, warsaw], ports: [baltic], coordinates: [53.9, 15.5]}
  silesia:       {owner: prussia, terrain: hills, adjacent: [warsaw, bohemia, moravia, galicia], coordinates: [51.1, 17.0]}
  east-prussia:  {owner: prussia, terrain: forest, adjacent: [warsaw, lithuania], ports: [baltic], coordinates: [54.4, 21.0]}
  warsaw:        {owner: prussia, adjacent: [lithuania, galicia, volhynia], coordinates: [52.2, 21.0]}
  # Austria
  vienna:        {owner: austria, capital: true, adjacent: [salzburg, bohemia, moravia, hungary, carinthia], coordinates: [48.2, 16.4]}
  salzburg:      {owner: austria, terrain: hills, adjacent: [tyrol, carinthia, bohemia], coordinates: [47.8, 13.0]}
  tyrol:         {owner: austria, terrain: mountains, adjacent: [venetia, carinthia], coordinates: [47.1, 11.4]}
  venetia:       {owner: austria, adjacent: [carinthia, rome], ports: [adriatic], coordinates: [45.6, 12.1]}
  carinthia:     {owner: austria, terrain: mountains, adjacent: [hungary, croatia], coordinates: [46.6, 14.3]}
  bohemia:       {owner: austria, terrain: hills, adjacent: [moravia], coordinates: [50.0, 14.4]}
  moravia:       {owner: austria, adjacent: [galicia, hungary], coordinates: [49.3, 16.9]}
  galicia:       {owner: austria, adjacent: [hungary, volhynia, moldavia], coordinates: [49.8, 22.5]}
  hungary:       {owner: austria, adjacent: [croatia, serbia, wallachia], coordinates: [47.3, 19.5]}
  croatia:       {owner: austria, terrain: hills, adjacent: [serbia], ports: [adriatic], coordinates: [45.5, 16.2]}
  # Italy
  tuscany:       {terrain: hills, adjacent: [rome], coordinates: [43.5, 11.2]}
  rome:          {terrain: hills, adjacent: [campania], coordinates: [41.9, 12.5]}
  campania:      {owner: naples, terrain: hills, adjacent: [sicily], ports: [central-mediterranean], coordinates: [40.9, 14.5]}
  sicily:        {owner: naples, terrain: hills, ports: [central-mediterranean], coordinates: [37.6, 14.0]}
  # Russia
  st-petersburg: {owner: russia, capital: true, adjacent: [livonia, novgorod], ports: [baltic], coordinates: [59.9, 30.3]}
  moscow:        {owner: russia, capital: true, adjacent: [novgorod, smolensk, kiev], coordinates: [55.8, 37.6]}
  novgorod:      {owner: russia, terrain: forest, adjacent: [livonia, smolensk], coordinates: [58.5, 31.3]}
  livonia:       {owner: russia, terrain: forest, adjacent: [lithuania], ports: [baltic], coordinates: [57.3, 25.0]}
  lithuania:     {owner: russia, terrain: forest, adjacent: [smolensk, volhynia], coordinates: [54.7, 25.3]}
  smolensk:      {owner: russia, adjacent: [kiev], coordinates: [54.8, 32.0]}
  volhynia:      {owner: russia, adjacent: [kiev, moldavia], coordinates: [50.7, 26.0]}
  kiev:          {owner: russia, adjacent: [crimea], coordinates: [50.5, 30.5]}
  crimea:        {owner: russia, adjacent: [moldavia], ports: [black-sea], coordinates: [45.2, 34.1]}
  # The Ottoman Empire and North Africa
  constantinople: {owner: ottomans, capital: true, adjacent: [bulgaria, greece, anatolia], ports: [aegean, black-sea], coordinates: [41.0, 29.0]}
  moldavia:      {owner: ottomans, adjacent: [wallachia], coordinates: [47.2, 27.6]}
  wallachia:     {owner: ottomans, adjacent: [serbia, bulgaria], coordinates: [44.5, 25.5]}
  serbia:        {owner: ottomans, terrain: mountains, adjacent: [bulgaria, greece], coordinates: [44.0, 20.8]}
  bulgaria:      {owner: ottomans, terrain: mountains, adjacent: [greece], coordinates: [42.7, 25.0]}
  greece:        {owner: ottomans, terrain: mountains, ports: [aegean], coordinates: [39.0, 22.0]}
  anatolia:      {owner: ottomans, terrain: hills, adjacent: [syria], coordinates: [39.0, 32.5]}
  syria:         {owner: ottomans, adjacent: [egypt], ports: [eastern-mediterranean], coordinates: [35.0, 37.0]}
  egypt:         {owner: ottomans, adjacent: [tripoli], ports: [eastern-mediterranean], coordinates: [30.0, 31.2]}
  tripoli:       {owner: ottomans, north_africa: true, adjacent: [tunis], ports: [central-mediterranean], coordinates: [32.9, 13.2]}
  tunis:         {owner: ottomans, north_africa: true, adjacent: [algiers], ports: [central-mediterranean], coordinates: [36.8, 10.2]}
  algiers:       {owner: ottomans, north_africa: true, adjacent: [morocco], ports: [western-mediterranean], coordinates: [36.7, 3.1]}
  morocco:       {north_africa: true, terrain: mountains, ports: [mid-atlantic], coordinates: [34.0, -5.0]}
  # The Peninsula
  madrid:        {owner: spain, capital: true, adjacent: [navarre, asturias, western-spain, andalusia, valencia], coordinates: [40.4, -3.7]}
  navarre:       {owner: spain, terrain: mountains, adjacent: [asturias, catalonia], coordinates: [42.8, -1.6]}
  catalonia:     {owner: spain, terrain: hills, adjacent: [valencia], ports: [gulf-of-lion], coordinates: [41.7, 1.8]}
  valencia:      {owner: spain, adjacent: [andalusia], ports: [western-mediterranean], coordinates: [39.5, -0.4]}
  andalusia:     {owner: spain, terrain: hills, adjacent: [western-spain, gibraltar], ports: [mid-atlantic], coordinates: [37.5, -4.5]}
  asturias:      {owner: spain, terrain: mountains, adjacent: [western-spain, lisbon], ports: [bay-of-biscay], coordinates: [43.3, -6.0]}
  western-spain: {owner: spain, adjacent: [lisbon], ports: [mid-atlantic], coordinates: [39.5, -6.3]}
  lisbon:        {owner: portugal, terrain: hills, ports: [mid-atlantic], coordinates: [38.7, -9.1]}
  gibraltar:     {owner: britain, terrain: mountains, ports: [mid-atlantic, western-mediterranean], coordinates: [36.1, -5.4]}
  # The British Isles
  london:        {owner: britain, capital: true, adjacent: [midlands, wessex], north: midlands, ports: [channel, north-sea], coordinates: [51.5, -0.1]}
  wessex:        {owner: britain, adjacent: [midlands], ports: [channel], coordinates: [50.9, -2.5]}
  midlands:      {owner: britain, adjacent: [scotland], ports: [irish-sea], coordinates: [52.8, -1.6]}
  scotland:      {owner: britain, terrain: mountains, ports: [north-sea], coordinates: [56.3, -4.0]}
  ireland:       {owner: britain, adjacent: [], ports: [irish-sea], coordinates: [53.3, -7.7]}

seas:
  baltic:                {adjacent: [north-sea], coordinates: [56.5, 18.5]}
  north-sea:             {adjacent: [channel], coordinates: [55.0, 3.0]}
  channel:               {adjacent: [irish-sea, bay-of-biscay], coordinates: [50.1, -1.5]}
  irish-sea:             {adjacent: [bay-of-biscay], coordinates: [53.3, -5.0]}
  bay-of-biscay:         {adjacent: [mid-atlantic], coordinates: [45.5, -4.5]}
  mid-atlantic:          {adjacent: [western-mediterranean], coordinates: [40.0, -13.0]}
  western-mediterranean: {adjacent: [gulf-of-lion, central-mediterranean], coordinates: [38.0, 2.0]}
  gulf-of-lion:          {adjacent: [central-mediterranean], coordinates: [42.0, 5.0]}
  central-mediterranean: {adjacent: [adriatic, aegean, eastern-mediterranean], coordinates: [36.0, 16.5]}
  adriatic:              {coordinates: [43.5, 15.0]}
  aegean:                {adjacent: [black-sea, eastern-mediterranean], coordinates: [38.5, 25.0]}
  eastern-mediterranean: {coordinates: [33.8, 29.0]}
  black-sea:             {coordinates: [43.2, 33.0]}

# A unit is `6 infantry`, or a mapping when there is more to say.
forces:
  grande-armee:
    name: Grande Armée
    nation: france
    at: lorraine
    generals: [{name: Napoleon, command: 12}, {name: Murat, command: 7}]
    units: [guard, {type: infantry, count: 7, skirmishers: true}, 2 light-cavalry, heavy-cavalry, 2 artillery]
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
  villeneuve:     {nation: france, at: andalusia, squadrons: 4}
  gravina:        {nation: spain, at: andalusia, squadrons: 3}
  texel:          {nation: holland, at: amsterdam, squadrons: 1}
  kronstadt:      {nation: russia, at: st-petersburg, squadrons: 2}
  danish-fleet:   {nation: denmark, at: copenhagen, squadrons: 2}
  golden-horn:    {nation: ottomans, at: constantinople, squadrons: 2}
