title: One battle on three tables
rules:
  setup:
    title: Check the setup
    example: nap multitable setup --allied-corps 1,2,0
    text: >
      The French meet a Russo-Prussian army. The three tables measure 1.2 by 1.8 m, and each has three
      objectives, and four sectors of 0.9 by 0.6 m: nw, ne, sw and se.

      Each side starts with one corps on each table, the allies to the south of their line and the
      French to the north of theirs. Before play, record where every division is, give orders to
      all but the reserve, and put each reserve division in a sector behind its side's zone.
    rulings:
      - The tables lie in a row from west to east, short edges together.
      - The allies deploy in the southern sectors and the French in the northern, and each side's
        reserves wait at those same sectors.
    numbers:
      tables: 3
      objectives_per_table: 3

  round:
    title: Begin a table's next round
    example: nap multitable round --round 8
    text: >
      Each table keeps its own round and clock. Play stops on 9 December, at 18:00. As a
      stand-in, that is its only day, play starts at 09:00, and a round takes 30 minutes.
    rulings:
      - A table's clock shows when its present round began.
      - With more `days`, each runs from `starts` to `ends`.
    numbers:
      day: {starts: "09:00", minutes_per_round: 30, days: 1}
      ends: "18:00"
    stand_ins:
      day: the start, the round's length and the days

  reserve:
    title: Name a reserve division
    example: nap multitable reserve --release 12:30 --crossed 1
    text: >
      On the first day each side releases a reserve division at 12:30, which it must name by
      11:30, and another at 15:00, named by 15:00. It enters in the first movement phase after
      that hour. If its entry sector does not adjoin the one where it waits, each sector that it
      must cross makes it a round later.
    rulings:
      - The clock that counts is that of the table that it enters.
      - A round that begins on the hour has its movement phase after the hour.
      - Sectors adjoin along their sides, across the gaps between tables too, but not at corners.
    numbers:
      releases:
        first: {hour: "12:30", named_by: "11:30"}
        second: {hour: "15:00", named_by: "15:00"}
      rounds_per_sector: 1

  forced-march:
    title: How far a reserve marches
    example: nap multitable forced-march --rate 15cm --enemy 80cm
    text: >
      A reserve division doubles its move for as long as every enemy is more than 60 cm off.
    rulings:
      - What is left of that move is at the usual rate, and the forced march never resumes.
    numbers:
      times: 2
      until: 60cm

  flank-entry:
    title: March to the next table
    example: nap multitable flank-entry --round 5
    text: >
      A division may leave by the edge that faces an adjacent table, and spends a whole round off
      the tables. As it leaves it names its entry point, which the enemy there learns. If that
      table is in round M, the division enters in round M + 2, whatever the round on its own.
    rulings:
      - With no sector named, it enters level with the sector that it left.
    numbers:
      rounds: 2
      clear_of_enemy: 30cm

  enter:
    title: Bring a division on
    dice_with: multitable.morale
    example: nap multitable enter --side allies --sector nw --room none
    text: >
      Units come on more than 30 cm from any enemy. If there is no room for the division, its units
      file into what room there is. Failing that, it loses no time but shifts a sector
      towards its own deployment zone, and failing that, at the centre of that zone. It then
      answers to the corps headquarters on that table.
    rulings:
      - Exactly 30 cm is within 30 cm.
      - Reserves enter by the same rule.
      - A sector on its own side's half of the table has no next sector.

  edge:
    title: Whether a unit may approach an edge
    example: nap multitable edge --distance 10in
    text: >
      Nobody may post pickets along a table's edges. Once a flank entry is known, enemy units
      must keep more than 30 cm from its edge, but for those that were already nearer.

  terrain:
    title: The ford and the redoubts
    example: nap multitable terrain --action ford --troops cavalry --rate 30cm
    text: >
      The ford on the central table is open only to cavalry and infantry in column, at half rate
      and two units at a time.

      Across a redoubt's fortified side, artillery may fire only round shot, at −1, and infantry
      fires at −1. Infantry that defends it has +1 in melee, and cavalry may not charge.
    rulings:
      - Cavalry must be in column at the ford, as infantry must.
      - Cavalry that fires at a redoubt does so as infantry does.
    numbers:
      ford_pace: 1/2
      ford_units: 2
      artillery_fire: -1
      infantry_fire: -1
      defending_infantry: 1

  morale:
    title: Whether a corps or an army holds
    dice_with: multitable.morale
    example: nap multitable morale --level army --total 60 --lost 40
    text: >
      A corps is demoralised on losing three quarters of its morale points. An army breaks on
      losing two thirds, and its enemy wins. Before its reserves enter an army cannot break,
      though its divisions can.
    rulings:
      - An army can break from the moment that its first reserve division enters.
      - An army's total includes its reserve. One with no reserve can break at any time.
      - A division's points count for its own corps, whichever table it is on.
    numbers:
      fails_at: {corps: 3/4, army: 2/3}

  losses:
    title: Record a division's losses
    dice_with: multitable.morale
    example: nap new three-tables && nap multitable losses horn --points 3
    text: >
      Adds to the morale points that a division has lost, and checks its corps and its army.
    rulings:
      - A division breaks when the umpire says so, or when it has no points left. Breaking costs
        no further points by itself.

  objective:
    title: Record who holds an objective
    example: nap new three-tables && nap multitable objective mill french
    text: >
      Each objective is held by the allies, by the French or by nobody.

  score:
    title: Add up the score
    example: nap multitable score --allies-objectives 5 --french-objectives 3
    text: >
      Over all the tables, a side has 50 points for each objective that it holds. Each broken
      infantry division gives its enemy 20 and costs its own side 20; for cavalry it is 10.

      A lead of under 90 is a draw, and one of 90 to 150 a partial victory. A greater lead, or
      breaking the enemy's army, is a total victory.
    rulings:
      - If both armies break, the points decide.
    numbers:
      objective: 50
      division: {infantry: 20, cavalry: 10}
      partial_from: 90
      total_over: 150
