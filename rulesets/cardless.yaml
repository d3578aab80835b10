title: A strategic board game without its cards
rules:
  act:
    title: Take an action of one or two deeds
    example: >-
      nap new cardless-1809 && nap cardless auction &&
      nap cardless act austria "march danube bavaria"
    text: >
      There are three campaigns a year: spring, summer and autumn. In each, the powers take
      actions down the turn track, again and again, until every one of them has passed in a row.

      An action holds one or two deeds. `march` takes a ready army or fleet to a neighbouring
      province and spends it. `force-march` takes a ready army two provinces, to one with no enemy
      army or garrison. `declare` calls a battle where the power's units stand with an enemy's;
      without it they share the province in peace. `refit` exchanges any units between a ready
      army and the barracks, and spends the army. `transfer` sends a commander to another army.
      `pass` does nothing. A declared battle is fought once the action is over.
    rulings:
      - A forced march spends the army, and the province on its way must be clear as well.
      - An action counts as a pass only if it holds no other deed.
      - Two powers are enemies unless one lists the other among its `allies`.
      - Armies keep to the land. A fleet moves between seas, or between a sea and its coast.
      - A commander may go to any army of his power, spent or ready. If it has a commander
        already, the two change places.
      - An army or fleet with `arrives` comes on at its `at` as that year begins, and pays no upkeep before.
      - A battle lapses if the side that declared it has left when the action ends.
      - When a campaign ends all armies and fleets become ready, and the first power opens the
        next.
    numbers:
      deeds: 2

  order-of-play:
    title: Who decides what in a led game
    text: >
      Each power is a side. A year is the auction, three campaigns and the winter's upkeep. Before
      a battle each third power that is there says whom it helps, if anyone. After each round the
      attacker and then the defender may withdraw, and whoever does then says where to.
    rulings:
      - A loss is a unit or a fleet, and scores for the power that led the other side.
      - Fleets at sea are troops. Of allies that take a province together, the first in the file
        holds it.
      - A garrison never fights and never leaves, so no enemy can hold its province.

  doctrine:
    title: How the machine plays
    text: >
      Doctrine weighs each march by the objectives that it takes or leaves open, and declares a
      battle where its volleys and its numbers are the better, with those of any ally who is there.
      The barracks' units go where they add most. It keeps out of an ally's objectives until the enemy
      is in them. But only one power wins, so it takes back its own, and what an ally who is ahead
      has conquered. Of deeds that gain nearly alike, the seat's own random numbers choose.

      `aggression` is how much it values a fight and the way to the next objective, and `caution`
      how much it fears the enemy's answer. Each is a percentage of the usual.
    numbers:
      aggression: 100
      caution: 100
    stand_ins:
      aggression: doctrine's temper
      caution: doctrine's temper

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
      - The umpire's modifier adds up to 12 dice beyond the limit; in a battle, the attacker's.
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
      In a free game never withdraw, unless `withdraws_at` says when. In a led game withdraw when
      outnumbered two to one, away from the enemy and to friends if possible. Keep special units
      for last. Within the ordinary ones, and then within the special ones, take each loss from
      the arm that has the most just then, with ties going to infantry, then cavalry, then
      artillery. A side's own armies bear a loss before those lent to it.
    corrected: In a led game doctrine now withdraws when it is outnumbered two to one.
    corrected_in: 0.5.0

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
      Withdraw as on land. A side's own fleets sink before those lent to it.
    corrected: In a led game doctrine now withdraws when it is outnumbered two to one.
    corrected_in: 0.5.0
    numbers:
      hits_from: 5
      sea_dice_cap: false

  upkeep:
    title: Pay a power's units
    example: nap cardless upkeep --units infantry,cavalry,special-infantry --sols 10
    text: >
      Each unit costs sols. A special unit costs 3, of whichever arm it is.
    rulings:
      - Upkeep is paid once a year, in winter, for the units in armies. Barracks and fleets are
        free. The year ends when every power has paid.
      - A power that cannot pay in full pays what it has. nap reports the rest, for the players
        to settle.
    numbers:
      cost: {special: 3, infantry: 1, cavalry: 2, artillery: 2}
    stand_ins:
      cost.infantry: the upkeep of infantry
      cost.cavalry: the upkeep of cavalry
      cost.artillery: the upkeep of artillery

  auction:
    title: Bid for the places on the turn track
    example: >-
      nap cardless auction --order france,austria --sols france=5,austria=3 --politics austria=2
      --bid 1 --bid 4 --bid pass
    text: >
      Once diplomacy is done, the first place on the turn track is sold, then the second, and so
      on. The power that was first last year makes the first bid, which may be 0. The others then
      bid higher or pass, until nobody is left to bid. A politics token is as good as a sol, and
      the winner hands over any mixture of the two.
    rulings:
      - Each later place is opened by whichever power without a place stood highest last year.
        Bidding goes round in last year's order.
      - A power that has passed is out of the bidding for that place.
      - The last place costs nothing.
      - A bid may not exceed the bidder's sols and tokens together. A power with no choice is not
        asked, and takes no `--bid` or `--tokens`.
    doctrine: >
      Open with 0. In a free game never raise, and pay in sols before tokens. In a led game pay in
      tokens first, and bid for the first place up to what can be spared: the tokens, and the sols
      that upkeep will not need, shared over the years that are left. For the second place bid half
      of that, for the third a third, and so on.
    corrected: In a led game doctrine now bids for the places on the turn track.
    corrected_in: 0.4.0
