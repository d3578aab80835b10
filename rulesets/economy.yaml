title: Production and trade in the campaign
rules:
  colonial-trade:
    title: Roll Spain's yearly colonial trade
    example: nap colonial-trade --no-game --british-squadrons 3 --britain-at-war
    text: >
      In September's production round Spain rolls 2d6 for its trade; France rolls if Spain has no
      player. The points all sail one way: through the Bay of Biscay to Asturias, or the
      Mid-Atlantic to Western Spain, and Spain must own that port. With neither port there is no
      trade.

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
