title: A strategic board game without its cards
rules:
  volley:
    title: Roll one side's dice and match them to its units
    example: nap cardless volley --units infantry,special-cavalry,artillery --commander
    text: >
      Take a d6 for every unit and one more for a commander, up to four dice. Then pair the dice
      with your own units: a 1 scores with artillery, a 2 with cavalry and a 3 with infantry. A
      special unit scores with the number of its arm and also with a 4. Fives and sixes are wasted.
    rulings:
      - Artillery may be special too.
      - No unit scores twice in one volley, and nap pairs the dice for the most hits. With
        `many_hits_per_unit`, every die scores that suits any unit.
      - The umpire's modifier adds dice, beyond the limit. In a battle they are the attacker's.
    numbers:
      hits_on: {artillery: 1, cavalry: 2, infantry: 3, special: 4}
      commander_dice: 1
      most_dice: 4
      many_hits_per_unit: false

  battle:
    title: Fight a land battle
    example: >-
      nap cardless battle --attacker-units infantry,infantry,cavalry --attacker-commander
      --defender-units infantry,special-artillery
    text: >
      In each round both sides fire a volley, and then each gives up one unit of its own choice
      for every hit that it took. The battle stops when a side has no units, or withdraws.

      Any other power in the province may put its armies under either side. For the rest of the
      battle they are that side's units, and may be taken as its losses.
    rulings:
      - A side may withdraw after any round, and the other side then wins. If both would, the
        attacker does.
      - Enemies may share a province, so a side that withdraws moves only if `--to` names a
        neighbouring one.
      - All of a power's armies in the province fight. Several commanders still give one die.
      - An army that loses every unit stays on the map with its commander, and may refit. Until
        then it neither fights nor bars the way.
      - A garrison does not fight.
    doctrine: >
      Never withdraw, unless `withdraws_at` says when. Keep special units for last. Within the
      ordinary ones, and then within the special ones, take each loss from the arm that has the
      most just then, with ties going to infantry, then cavalry, then artillery. A side's own
      armies bear a loss before those lent to it.

  sea-battle:
    title: Fight a battle at sea
    example: nap cardless sea-battle --attacker-fleets 4 --defender-fleets 3
    text: >
      Fought like a land battle, allies and withdrawal included. Every fleet rolls a d6, and each
      5 or 6 sinks an enemy fleet.
    rulings:
      - Every fleet rolls. With `sea_dice_cap`, the limit on a volley's dice holds at sea too.
      - A fleet in a land province is in port, and does not fight.
    doctrine: >
      Never withdraw, unless `withdraws_at` says when. A side's own fleets sink before those lent
      to it.
    numbers:
      hits_from: 5
      sea_dice_cap: false
