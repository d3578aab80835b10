title: Production and trade in the campaign
rules:
  colonial-trade:
    title: Roll Spain's yearly colonial trade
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

      Militia is for the Ottomans, for Prussia after 1812, and for any nation that has had a home
      region occupied. Irregular cavalry is for Russia and the Ottomans. Spain gets no elite
      infantry or heavy cavalry, and two generals at most, counting its historical one. The
      Ottomans get only militia, irregular cavalry, generals, admirals, squadrons, spy networks,
      depots and political action points, besides one artillery and one elite infantry.

      Over all its orders in a round, a nation may have just one each of these: elite infantry,
      heavy cavalry, a spy network, a squadron or admiral, a fortification or upgrade. A fortification
      needs a region in supply, and cannot be had in December. Britain gets at most two land
      pieces in a round, apart from supply trains. What cannot be placed at once is not sold.
    rulings:
      - The Ottomans may have one artillery and one elite infantry in play at a time.
      - A piece needs an owned home region without enemies or revolt, and a naval piece a port too.
        Political action points need no place.
      - Britain's land pieces are its units and generals.
      - New units join a force of their nation in the region if it has room, or else form one.
        A supply train must join a force.
      - An order that the umpire forces beyond the treasury empties it.
    doctrine: Place pieces in the capital, or else with an army, or else in the first legal region.
    numbers:
      costs: {militia: 3, infantry: 6, elite-infantry: 8, irregular-cavalry: 6, cavalry: 9,
              heavy-cavalry: 11, artillery: 10, horse-artillery: 13, general: 12, admiral: 25,
              squadron: 15, political-action-point: 10, spy-network: 10, supply-depot: 5,
              supply-train: 5, fortification: 15}
      national_costs:
        austria: {infantry: 5}
        britain: {admiral: 18}
        ottomans: {artillery: 18, elite-infantry: 9}
      units: {militia: militia, infantry: infantry, elite-infantry: elite-infantry,
              irregular-cavalry: irregular-cavalry, cavalry: medium-cavalry,
              heavy-cavalry: heavy-cavalry, artillery: light-artillery,
              horse-artillery: horse-artillery}
      general_die: 8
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
    stand_ins:
      costs.spy-network: the price of a spy network
      costs.supply-depot: the price of a supply depot
      costs.supply-train: the price of a supply train
      costs.fortification: the price of a fortification or its upgrade
      general_die: the die for a new general's command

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
    example: nap new ulm-1805 && nap economy round
    text: >
      Colonial trade comes first, when it is due. Then France, Britain, Prussia, Russia, the
      Ottomans, Austria and Spain produce, in that order. Last, partisans rise in occupied Spain.
    rulings:
      - Other nations that own a region produce after Spain.
      - Any part that the players have already run by itself is skipped.
