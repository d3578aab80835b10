title: Weather, supply, forts, spies and admirals in the campaign
rules:
  weather:
    title: Roll the month's weather
    example: nap logistics weather --month 12
    text: >
      Roll a d6 as each month starts. From December to February it is clear on 1 or 2, mud on 3 or
      4, and extreme winter on 5 or 6. March, April, October and November are mud on 5 or 6, and
      otherwise clear. May to September are clear, with no roll.

      Mud and extreme winter forbid forced marches, and delay groups that march to a battle.
    rulings:
      - A turn of several months has the weather of its first.
    numbers:
      winter_months: [12, 1, 2]
      winter: [clear, clear, mud, mud, extreme-winter, extreme-winter]   # by the face of the die
      wet_months: [3, 4, 10, 11]
      wet: [clear, clear, clear, clear, mud, mud]
    stand_ins:
      winter_months: the months of winter
      winter: the weather in winter
      wet_months: the wet months
      wet: the weather in a wet month

  attrition:
    title: Roll for a force's losses to hunger and cold
    example: nap logistics attrition --units 12 --out-of-supply --harsh
    text: >
      After each production round, every unit rolls a d6, and is lost on its force's risk or less.
      The risk is 1 for being out of supply, unless the force spends a supply train, plus 1 in harsh
      country. In Russia, in the rounds of December and March, harsh country counts 2. With no risk
      nothing is rolled. Partisans and the units of minor nations never roll.

      Harsh country is North Africa, or a home region of Russia, the Ottomans or Spain, when the
      other side owns it or it is in revolt. No country is harsh for its own nation's units.

      A depot supplies its side as a capital does, and is destroyed when the enemy occupies its
      region, or the region passes to a nation that is not of its side. The figures are those of
      Charge the Guns 1.7, by Alan Richbourg.
    rulings:
      - A depot is lost too when the owner of its region leaves the depot's side.
      - One die covers both supply and harsh country.
      - A force in a region with a port is in supply while a fleet of its side is in a sea next to it.
      - The dice go to the units in the order that the force lists them.
      - A force that is in supply keeps its train.
    doctrine: Spend a supply train whenever the force is out of supply.
    numbers:
      out_of_supply: 1
      harsh: 1
      russian_winter: 2
      harsh_homelands: [russia, ottomans, spain]
      winter_rounds: [12, 3]

  siege:
    title: Roll to take a fort
    example: nap logistics siege --level 2 --artillery 2 --months 1
    text: >
      A fort has a level from 1 to 3, which its side adds to its initiative in that region. While it
      stands the enemy does not occupy the region, so a capital is not lost and a fleet is not driven
      out. A besieged region yields nothing.

      Once a month, an enemy with units there and no defender to fight rolls a d6. Add 1 for each
      artillery unit, up to 2, and 1 for each month already spent there, and take off twice the
      level. On 4 or more the fort falls and is razed. A natural 1 always fails.
    rulings:
      - A fort belongs to the owner of its region.
      - All the besiegers share one roll, and their artillery counts together.
      - The months count from the turn in which the siege began, and start again once no enemy unit
        is left in the region.
    doctrine: Roll every month. Stay at a siege that is likely to end within three more rolls.
    numbers:
      falls_on: 4
      always_fails: 1
      most_artillery: 2
      each_month: 1
      each_level: -2
      initiative_each_level: 1
    stand_ins:
      falls_on: the roll that takes a fort
      always_fails: the natural roll that fails in a siege
      most_artillery: the most that artillery adds to a siege
      each_month: what each month adds to a siege
      each_level: what each level of a fort takes from a siege
      initiative_each_level: what each level of a fort adds to the initiative

  spy:
    title: Spend a spy network on the next roll
    example: nap logistics spy --networks 2
    text: >
      A nation may spend a spy network before it rolls for the initiative, to court a major nation or
      to recruit a minor one. That roll gets 2 more. Only one network may go to a roll.
    rulings:
      - The bonus waits for the nation's next such roll, however late that comes.
      - Before a battle, any nation in a side's main body may spend the network, and the attacker
        says first.
    doctrine: >
      Spend a network on a major battle and on any try at courting or recruiting. Keep it in a
      skirmish.
    numbers:
      bonus: 2
    stand_ins: {bonus: what a spy network adds to a roll}

  admirals:
    title: What an admiral does for his fleet
    text: >
      A fleet with an admiral, or several, has 10 points more in the roll for who fires in a sea
      battle. Its chance to intercept is 10 points higher, and its chance of being intercepted 10
      points lower. An admiral is lost with his last squadron.
    rulings:
      - One admiral serves every fleet of his side that sails or fights with him, and admirals on
        both sides cancel out.
      - His points count before the chance of interception is held to 100%. With
        `independent_interception` they count on each squadron's roll.
    numbers:
      who_fires: 10
      intercepting: 10
      evading: 10
    stand_ins:
      who_fires: what an admiral adds to the roll for who fires
      intercepting: what an admiral adds to the chance to intercept
      evading: what an admiral takes from the chance of being intercepted
