title: Production and trade in the campaign
rules:
  colonial-trade:
    title: Roll Spain's yearly colonial trade
    dice_with: economy.round
    example: nap colonial-trade --no-game --british-squadrons 3 --britain-at-war
    text: >
      In September's production round Spain rolls 2d6 for its trade; France rolls if Spain has no
      player. The points all sail one way, to a port that Spain must own: Asturias by the Bay of
      Biscay, or Western Spain by the Mid-Atlantic. With neither port there is no trade.

      Each British squadron in that sea takes a point if Britain is at war with Spain. French
      squadrons then do likewise if France is. Spain banks what is left.
    doctrine: Take the route on which Spain keeps more, and Biscay if they are equal.
    numbers:
      month: 9
      dice: 2
      points_per_squadron: 1
      routes:
        biscay: {sea: bay-of-biscay, port: asturias}
        atlantic: {sea: mid-atlantic, port: western-spain}

  production:
    title: Collect a nation's production points
    example: nap production --nation austria --capitals vienna --regions 6 --charles-at-home
    text: >
      A nation collects once a round from every region that it owns, except those in revolt or
      with enemy units in them. A capital pays by the table, most to its own nation. North African
      regions pay 1 and Egypt 2; the rest pay 2, or 1 to the Ottomans.

      Austria has 3 more while Archduke Charles is in one of its home regions that it still owns.
      A nation with no wars then adds a fifth, rounded down.
    rulings:
      - Egypt pays 2 whoever owns it.
      - Spain's colonial points of the round count towards the fifth, but are banked only once.
      - Enemy generals without troops do not stop a region from paying.
    numbers:
      capitals:
        paris: {nation: france, own: 12, ottomans: 3, others: 6}
        london: {nation: britain, own: 12, ottomans: 3, others: 6}
        berlin: {nation: prussia, own: 12, ottomans: 3, others: 6}
        vienna: {nation: austria, own: 10, ottomans: 2, others: 5}
        st-petersburg: {nation: russia, own: 3, ottomans: 1, others: 2}
        moscow: {nation: russia, own: 3, ottomans: 1, others: 2}
        madrid: {nation: spain, own: 3, ottomans: 1, others: 2}
        constantinople: {nation: ottomans, own: 3, ottomans: 3, others: 2}
      region: 2
      ottoman_region: 1
      north_africa: 1
      egypt: 2
      charles: 3
      peace_divisor: 5

  buy:
    title: Spend production points
    example: nap economy buy --nation austria --pieces "2 infantry,artillery" --treasury 24
    text: >
      In a production round a nation with a player spends what it likes and saves the rest. It
      cannot go into debt, and an order stands or falls whole.

      Militia is for the Ottomans, for Prussia after 1812, and for any nation that has been
      invaded. Irregular cavalry is for Russia and the Ottomans. Spain gets no elite
      infantry or heavy cavalry, and two generals at most, counting its historical one. The
      Ottomans get only militia, irregular cavalry, generals, admirals, squadrons, spy networks,
      depots and political action points, besides one artillery and one elite infantry.

      Over all its orders in a round, a nation may have just one each of these: elite infantry,
      heavy cavalry, a spy network, a squadron or admiral, a fortification or upgrade. A fortification
      needs a region in supply, and cannot be had in December. Britain gets at most two land
      pieces in a round, apart from supply trains. What cannot be placed at once is not sold.
    corrected: >
      Light cavalry, heavy artillery and guards can be bought, a guard counts as elite infantry
      towards its limits, and a new general has a name.
    corrected_in: 0.2.0
    rulings:
      - A guard comes under every limit on elite infantry, and counts as one towards it.
      - The Ottomans may have one artillery and one elite infantry in play at a time.
      - A piece needs an owned home region without enemies or revolt, and a naval piece a port too.
        Political action points need no place.
      - Britain's land pieces are its units and generals.
      - New units join a force of their nation in the region if it has room, or else form one.
        A supply train must join a force.
      - An order that the umpire forces beyond the treasury empties it.
      - In a game that lists `logistics`, no fort is raised above level 3.
    doctrine: Place pieces in the capital, or else with an army, or else in the first legal region.
    numbers:
      costs: {militia: 3, infantry: 6, elite-infantry: 8, guard: 12, irregular-cavalry: 6,
              light-cavalry: 9, cavalry: 9, heavy-cavalry: 11, artillery: 10,
              horse-artillery: 13, heavy-artillery: 13, general: 12, admiral: 25,
              squadron: 15, political-action-point: 10, spy-network: 10, supply-depot: 5,
              supply-train: 5, fortification: 15}
      national_costs:
        austria: {infantry: 5}
        britain: {admiral: 18}
        ottomans: {artillery: 18, elite-infantry: 9}
      units: {militia: militia, infantry: infantry, elite-infantry: elite-infantry, guard: guard,
              irregular-cavalry: irregular-cavalry, light-cavalry: light-cavalry,
              cavalry: medium-cavalry, heavy-cavalry: heavy-cavalry, artillery: light-artillery,
              horse-artillery: horse-artillery, heavy-artillery: heavy-artillery}
      general_die: 8
      limited_as: {guard: elite-infantry}
      militia_nations: [ottomans]
      prussian_militia_after: 1812
      irregular_nations: [russia, ottomans]
      spain_never: [elite-infantry, heavy-cavalry]
      spanish_generals: 2
      ottomans_only: [militia, irregular-cavalry, general, admiral, spy-network, squadron,
                      supply-depot, political-action-point]
      ottomans_in_play: {artillery: 1, elite-infantry: 1}
      each_round: {elite-infantry: 1, heavy-cavalry: 1, spy-network: 1, fortification: 1}
      naval_each_round: 1
      british_land_pieces: 2
      no_fortifying_in: 12
      highest_fort: 3
    stand_ins:
      costs.guard: the price of a guard
      costs.light-cavalry: the price of light cavalry
      costs.heavy-artillery: the price of heavy artillery
      costs.spy-network: the price of a spy network
      costs.supply-depot: the price of a supply depot
      costs.supply-train: the price of a supply train
      costs.fortification: the price of a fortification or its upgrade
      general_die: the die for a new general's command

  general-names:
    title: The names of new generals
    text: >
      A general who is bought takes the next name on his nation's list that it has not used and
      that no general in play has. The name has no effect on his ratings.
    numbers:
      names:
        france: [Friant, Gudin, Morand, Suchet, Vandamme, Reynier, Clauzel, Foy, Gérard, Molitor,
                 Rapp, Drouet, Reille, Lecourbe, Mouton, Verdier]
        britain: [Hill, Graham, Picton, Beresford, Paget, Baird, Hope, Craufurd, Cole, Cotton]
        prussia: [Yorck, Bülow, Kleist, Tauentzien, Scharnhorst, Gneisenau, Zieten, Thielmann]
        russia: [Dokhturov, Raevsky, Miloradovich, Yermolov, Langeron, Osten-Sacken, Pahlen,
                 Vorontsov, Konovnitsyn, Tuchkov, Ostermann, Paskevich]
        ottomans: [Bayraktar, Hurshid Pasha, Ahmed Pasha, Yusuf Pasha, Ali Pasha, Veli Pasha]
        austria: [Radetzky, Klenau, Bianchi, Frimont, Merveldt, Colloredo, Nugent, Bubna, Neipperg,
                  Kienmayer, Vincent, Wimpffen]
        spain: [Blake, La Romana, Cuesta, Palafox, Ballesteros, Freire]
      others: [Deroy, Daendels, Chassé, Stedingk, Adlercreutz, Zezschwitz, Silveira, Damas, Ewald]

  subsidy:
    title: Give Britain's points to another nation
    example: nap economy subsidy --receiver austria --points 8 --treasury 20
    text: >
      Britain alone may hand points from its treasury to another nation.
    rulings:
      - It never pays a nation that it is at war with.
      - It may pay in any turn, if it has a player.
    numbers: {givers: [britain]}

  control:
    title: Take over a nation that has no player
    example: nap new ulm-1805 && nap economy control prussia
    text: >
      A nation without a player saves all its points. A player who takes it over may spend them
      straight away, as if in its production round.
    rulings: [That chance lasts until the turn ends.]

  round:
    title: Play the whole production round
    dice_with: economy.round
    example: nap new ulm-1805 && nap economy round
    text: >
      Colonial trade comes first, when it is due. Then France, Britain, Prussia, Russia, the
      Ottomans, Austria and Spain produce, in that order. Last, partisans rise in occupied Spain.
    rulings:
      - Other nations that own a region produce after Spain.
      - Any part that the players have already run by itself is skipped.

  doctrine:
    title: How the machine spends a nation's points
    text: >
      It buys what it lacks first. That is a fort for a capital with the enemy within `caution`
      regions; a general for units that have gathered without one; a political action point, until
      it has `aggression` of them, while there is a neutral to court or a war to join; a squadron,
      for a sea power that is outnumbered or cannot guard its coast; and a supply train for a large
      army on the enemy's border.

      The rest goes on the favourite unit of whichever arm is furthest below its share, and it saves
      for that unit unless a capital is in danger. Units go to a capital that a raider could take, or
      else where they add most to the side's races. Britain gives what it cannot spend to the ally
      that is best placed for those.
    numbers:
      aggression: 2
      caution: 2
      shares: {infantry: 7, cavalry: 2, artillery: 2}
      favourites:
        infantry: [infantry, militia]
        cavalry: [light-cavalry, irregular-cavalry]
        artillery: [artillery]
      units_for_a_general: 4
      units_for_a_train: 10
      sea_powers: [britain]
    stand_ins:
      aggression: the political points that doctrine likes to have in hand
      caution: how near the enemy comes before doctrine guards a capital
      shares: the mix of arms that doctrine buys
      favourites: the units that doctrine buys
      units_for_a_general: the units for which doctrine buys a general
      units_for_a_train: the army for which doctrine buys a supply train
      sea_powers: the nations for which doctrine builds ships
