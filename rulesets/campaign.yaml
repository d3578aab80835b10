title: Armies on a map of Europe
rules:
  pieces:
    title: Units and generals
    text: >
      Each unit is of some type, and is worth 0 to 6 in combat: its CV. Generals are rated 1 to 12
      for command, and the best in a force leads it. They are never counted as units.
    rulings:
      - A unit whose CV the game leaves out has that of its type.
    numbers:
      cv: {militia: 0, partisans: 0, infantry: 2, elite-infantry: 3, guard: 4, militia-cavalry: 0,
           irregular-cavalry: 1, light-cavalry: 2, medium-cavalry: 2, heavy-cavalry: 3,
           light-artillery: 2, horse-artillery: 2, heavy-artillery: 3}
      arms: {}   # of a type that a house rule adds, if its name does not end in its arm

  army-size:
    title: The size of an army
    text: >
      A force holds up to 20 units, and any number of generals. Nations that are not on France's
      side may have 25 once 1809 begins, and 30 once 1813 does. With the Berthier card,
      Napoleon's own army may be larger.
    rulings:
      - A force over its limit cannot move until splits have brought it within it.
    numbers:
      units: 20
      allies: [{since: 1809-01, units: 25}, {since: 1813-01, units: 30}]
      berthier: 5
    stand_ins: {berthier: the units that Berthier adds to Napoleon's army}

  napoleon:
    title: The loss of Napoleon
    text: >
      If Napoleon is lost in any way the game ends, and France loses heavily in victory points.
    numbers: {penalty: 100}
    stand_ins: {penalty: France's penalty for losing Napoleon}

  last-general:
    title: The loss of a nation's last general
    text: >
      When a nation with a player has no general left, a new one takes over. His command is rolled
      as `land.general-risk` says.
    rulings:
      - This holds however he was lost, whether in a small action, with figures or with his army.
      - If his force was destroyed, the successor comes as the turn ends. He joins the nation's
        largest force, or with none, waits in a free home region.

  turn:
    title: End the turn
    example: nap new europe-1805 && nap campaign turn
    text: >
      Lost capitals are checked, the date moves on, and refitted prizes join their fleets.
      Unused activations lapse. A production round closes each turn that holds March, June,
      September or December.
    rulings:
      - A turn is one month; the option `months_per_turn` makes it two.
      - The production round comes before the date moves on.
      - The turn waits for that round, for every battle on land or sea, and for every region that
        holds enemies. It does not wait for a minor nation without a player to produce.
      - A game without a map keeps its production rounds on the players' board.
    numbers:
      months_per_turn: 1
      production_months: [3, 6, 9, 12]

  order-of-play:
    title: Who decides what in a led campaign
    corrected: >
      A side's nations all move before it fights, and the French side's turn comes first. A lost
      capital is checked once its side has had a whole turn. Avoiding battle counts all the forces
      there, and a beaten attacker always goes back. Land that a scenario gives another owner is no
      invasion, and Spain's surrender does not end its rising. Depots go with their land, and
      nothing arrives in neutral or enemy land.
    corrected_in: 0.4.0
    text: >
      The sides are french and allies, and each decides for those of its nations that have no seat
      of their own. A month opens with the scheduled events, the weather and the rolls for political
      points. The French side takes its turn, then the allies, and then each neutral that has a
      seat. In a side's turn each of its controlled major nations, in the economy's order, takes its
      political actions, rolls for activations and moves. Only then does the side fight its battles,
      in the order that its first major nation likes, and roll for its sieges. Before each battle
      every defender says whether it tries to avoid it, and the nation of each side's best general
      commands.

      A neutral with a seat gains political points, buys, and moves within its own land. It joins a
      side by accepting an offer, by being attacked by the other, or by declaring war on the other.
      A nation that surrenders keeps its seat, as a neutral.

      The production round follows when it is due, with each nation's buying, and then attrition.
      Last come the capitals and the surrenders. Without diplomacy, a defeated nation just leaves
      its wars and its side, and all pieces go home.

      The French side wins at once when it has defeated a major nation and none is left at war with
      France. When France surrenders, or Paris or Napoleon is lost for good, the score decides.
    rulings:
      - A nation that changes sides moves once that month at most.
      - At sea, the nation of the fleet that intrudes or holds the sea commands.
      - A neutral with a seat spends its savings in the production round. Its fleets stay where they
        are, and its only political actions are to declare war on a nation of a side, to spy, and
        to suppress a revolt. Doctrine leaves its armies where they stand.
      - A nation keeps its own victory points when it leaves a side, and so does the side.
      - A nation is defeated once its side has had one whole turn since its capital fell, and France
        two. So Vienna, lost in the French turn, is checked at the end of that same month.
      - A minor nation's pieces move with its side's first major nation, on that nation's
        activations. A side with no major nation moves its minor nations on 3.
      - Nobody enters a region of a neutral major nation, unless an enemy is in it. A force that is
        on such land already may march on through it.
      - Units occupy an enemy's region when no enemy force or fort opposes them, until it is retaken
        or there is peace. Regions change owners only by diplomacy.
      - Pieces that appear beside enemies bring no battle until the next turn of a nation involved,
        which attacks. So it is when a beaten attacker finds an enemy where it came from.
      - An attacker that did not march in on the enemy came from nowhere, and retreats as a
        defender does.
      - A game that lists no fleets has none, and a region or sea that names no border has none.
        If London has no `north`, its army rises in the nearest free region.
      - A battle whose forces an edit has parted, or put at peace, is called off.
      - Armies and fleets split and merge only as part of a move. A forced march does not go there
        and back. A convoy carries one army from a friendly port.
      - A fleet that can still move may attack an enemy in its own sea, for no activation.
      - A defender with nowhere to go is not asked whether it avoids the battle.
      - A loss is a unit or a squadron. Those that disband at a peace score for nobody.
    numbers: {minor_activations: 3}

  doctrine:
    title: How the machine plays
    text: >
      Doctrine makes one plan for its side's turn. For each objective, capital and enemy army it
      works out the race: how much of each side can be there, or strike back, in each month to come.
      Then it halts its armies, the largest first, where those races, the battles that it brings on
      and the enemy's answer are worth most. It plans again if a forced march or a convoy turns out
      better than it counted on. Allies march and attack together, but it counts on no ally that a
      human plays.

      Troops that no race needs make for the front, or for an army to join. A nation gathers at its
      capital when that is in danger, keeps a reserve there against raiders, and fights for it at
      long odds. Militia and minor nations stay near home, and an army from overseas near the coast.
      It sits out a siege, and shuns attrition. A side that is losing takes worse odds. It avoids a
      battle that would cost more than the place is worth.

      Fleets hunt a weaker enemy, blockade his ports, close the seas beside a capital, and run for
      port when outmatched. The nation with the largest navy ships its armies over any open sea; the
      others do so only to invade a land that they cannot march to. A convoy takes an escort if one
      is at hand that should beat the enemy on its way.

      `aggression` multiplies the odds that it thinks it has in an attack, and `caution` how much it
      fears the enemy's answer. Each is a percentage of the usual.
    numbers:
      aggression: 100
      caution: 100
    stand_ins:
      aggression: doctrine's temper
      caution: doctrine's temper

  schedule:
    title: Bring about the events that a scenario has scheduled
    example: nap new coalition-1805 && nap set date 1805-10 && nap campaign schedule
    text: >
      Each entry of the game's `schedule` happens as the first turn from its date begins: nations
      join sides and go to war, forces and fleets arrive, and cards and upgrades are given. It costs
      nothing. Ending a turn does this by itself.
    rulings:
      - A nation that changes sides leaves its wars, and its pieces and its old friends' go home.
      - A neutral that goes to war, or is attacked, joins the side that its enemy is not on.
      - An event passes over a nation that is out of the game, or is neutral in its grace.
      - A force or fleet whose place is neutral land, or is held by the enemy, arrives in the nearest
        region or port that its side owns and holds. With none it waits, from turn to turn.

  activations:
    title: Roll how many armies or fleets a nation may move
    example: nap campaign activations --nation france
    text: >
      Once a turn a nation rolls its own die for the number of armies or fleets that it may move,
      from 3 to 6.
    rulings:
      - The die is an ordinary d6, read on the nation's faces from lowest to highest.
    numbers:
      faces:
        france: [4, 4, 5, 5, 6, 6]
        britain: [3, 4, 4, 5, 5, 6]
        others: [3, 3, 4, 4, 5, 6]
    stand_ins: {faces: the faces of the activation dice}

  move:
    title: March a force to the next region, or force the march to a second
    example: nap campaign move --forced-march
    corrected: >
      A fleet whose port is occupied must put to sea.
    corrected_in: 0.2.0
    text: >
      For one activation a force with a general goes to an adjacent region, whatever the terrain.
      The game remembers where it came from. A forced march reaches one region more if its die
      succeeds; if not, the force stays in the first.
    rulings:
      - A force moves once in a turn.
      - Forces that merge in a march keep the name of their best general's, unless given another.
      - A force that faces the enemy leaves only by avoiding battle or by retreating.
      - A forced march does not pass through enemy units.
      - Troops occupy an enemy's region while they stand in it, and it then yields nothing and
        passes no supply. It changes owner only by `nap campaign control`.
    numbers: {die: 6, forced_march_on: 4}
    stand_ins: {forced_march_on: the roll for a forced march}

  split:
    title: Detach units and generals as a new force
    example: nap new europe-1805 && nap campaign split grande-armee vanguard Murat "2 light cavalry"
    module: reorganise
    text: >
      Any units and generals of a force may leave it to form another in the same region.
    rulings:
      - It costs no activation. Both parts have moved if the whole had.
    doctrine: Of units that fit the same words, the lowest in CV leave. Add `cv 3` to pick others.

  merge:
    title: Join forces into one
    example: nap new europe-1805 && nap campaign merge grande-armee third-corps
    module: reorganise
    text: >
      Forces in one region may become one, within the limit on an army's size.
    rulings:
      - It costs no activation. The whole has moved if any part had.
      - They must be of one nation, and groups that march to a battle by different ways stay apart.

  upgrade:
    title: Give line infantry skirmishers, or make horse artillery of light
    example: nap new europe-1805 && nap campaign upgrade danube skirmishers --count 2
    module: reorganise
    text: >
      An event may give units of line infantry skirmishers, or turn units of light artillery into
      horse artillery.
    doctrine: The units highest in CV are upgraded.

  war:
    title: Declare war
    example: nap new europe-1805 && nap campaign war prussia france
    module: treaties
    text: >
      The nation is now at war with each of those named. Their forces fight where they meet.

  peace:
    title: Make peace
    example: nap new europe-1805 && nap campaign peace austria france
    module: treaties
    text: >
      The nation's wars with those named are over. A defeated nation that makes peace with the
      holder of its capital is no longer defeated.
    rulings:
      - A battle between them that is already recorded is fought first.
      - Regions that the treaty cedes or returns change hands by `nap campaign control`.

  ally:
    title: Put a nation on a side
    example: nap new europe-1805 && nap campaign ally prussia allies
    module: treaties
    text: >
      Nations of one side are friends. They trace supply through each other's regions, and count
      those regions as their own side's when they fight or slip away.

  card:
    title: Take or give up a lasting card
    example: nap new europe-1805 && nap campaign card france berthier
    module: treaties
    text: >
      Berthier enlarges Napoleon's army. Corps d'Armée hastens a nation's groups to a battle. With
      En grandes bandes its line and elite infantry may deploy in skirmish order.

  control:
    title: Give a region to a nation
    example: nap new europe-1805 && nap campaign control hanover prussia
    module: territory
    text: >
      By conquest or by treaty the region gets a new owner, which earns from it. It remains a home
      region of its first nation. Enemy fleets in its port are forced to sea.
    rulings:
      - A nation cannot take a region while its enemies have units there.
      - A major nation's home region that passes to no friend of its own is annexed from it.

  revolt:
    title: Start or end a revolt in a region
    example: nap new europe-1805 && nap campaign revolt tyrol
    module: territory
    text: >
      A region in revolt earns nothing, takes no new pieces and gives no bonus to the initiative.

  capitals:
    title: See what lost capitals mean when the turn ends
    example: nap campaign capitals --no-game --lost vienna=1,moscow=0
    text: >
      A nation that loses its capital has one turn to win it back, or it is defeated and sues for
      peace. For Russia, Moscow and St Petersburg must both be lost at once. France has two turns,
      and failing then ends the game and costs it 50 victory points.

      The moment that London falls, a British army forms in the region to its north: a general of
      command 5, 2 infantry, 5 militia, 1 light cavalry and 1 light artillery.
    rulings:
      - In a game that is not led, a capital lost in one turn is checked at the end of the next, and
        Paris a turn later still. A led game counts the whole turns that its side has had.
      - A capital falls when enemy units stand in it unopposed, or when an enemy comes to own it.
      - It stays lost, even if the enemy marches on, until friendly units hold it or peace is made.
      - London raises its army once in a game.
      - This command only reports. It is `nap campaign turn` that defeats a nation.
    numbers:
      capitals: {france: [paris], britain: [london], prussia: [berlin], austria: [vienna],
                 russia: [st-petersburg, moscow], ottomans: [constantinople], spain: [madrid]}
      turns: 1
      french_turns: 2
      french_penalty: 50
      home_army: [2 infantry, 5 militia, light-cavalry, light-artillery]
      home_army_command: 5

  insurrection:
    title: Raise partisans in occupied Spain
    dice_with: economy.round
    example: nap campaign insurrection --no-game --regions 3
    text: >
      After Spain has been attacked or conquered, every production round brings out a d6 less one
      of partisans in each occupied Spanish region but Madrid. They all disperse, and no more
      come, once Spain is liberated with no enemy left in it, or once 20 have been eliminated.
    rulings:
      - The recruitment phase is the production round.
      - Spain is attacked, as any nation is invaded, when enemy troops enter a home region that it
        owns, or one is annexed from it in play.
      - Land that the scenario gives another owner is no invasion by itself. Partisans rise in it
        only while its owner is among the invaders.
      - Spain's surrender is no liberation. The rising goes on in the regions that its victors annex,
        until Spain owns them again. If they annex none, it ends with the congress.
      - At that surrender the partisans become a minor nation, `spanish-partisans`, of the side that
        Spain left and at war with its victors. No peace sends them home, and a second surrender
        does not change their side.
      - Partisans are first fought in the turn after they rise.
      - A new invasion of a liberated Spain starts the insurrection again, unless 20 have been lost.
    numbers: {die: 6, broken_by: 20}

  avoid-battle:
    title: Slip away before a battle
    example: nap avoid-battle --terrain hills --command 6 --enemy-command 9
    text: >
      A force that is attacked may try to get away. Plains count 1, forest and hills 2, mountains
      3. Add a third of its commander's rating, less a third of the enemy's; 3 if it is
      all cavalry; and 1 if its side controls the region. A d8 at or under that total gets it
      away, and so does any natural 1. Generals without troops need no roll.

      It goes to a neighbouring region, but not to one with enemies in it, the one the attacker
      left, or one of a neutral major nation. If it is caught there is a battle, unless the enemy
      has six times its units or more: then it is overrun and lost.
    rulings:
      - Thirds are kept exact.
      - No general counts as command 0.
      - With nowhere to go the force is caught, and no die is rolled.
      - Generals without troops cannot be overrun. If they are cornered there is a battle.
      - Each defending force rolls for itself, against the best general of all the attackers.
      - An overrun counts all the attackers' units against all the defenders' that are still there.
      - If the attack came by several roads, all of them are closed.
      - A major nation is neutral to a force if it is not on its side, not at war with it, and
        shares none of its wars.
    doctrine: Go as far from the attack as possible, and then as near to a friendly capital.
    numbers:
      die: 8
      terrain: {plains: 1, forest: 2, hills: 2, mountains: 3}
      command_divisor: 3
      all_cavalry: 3
      friendly_region: 1
      always_escapes: 1
      overrun_ratio: 6

  engage:
    title: Prepare the battle in a region that holds enemies
    dice_with: campaign.engage
    example: nap new ulm-1805 && nap campaign engage swabia
    corrected: >
      A battle on the lanes board has no secret setup, so its effect is none.
    corrected_in: 0.2.0
    text: >
      When movement is over, each region that holds enemies is fought in turn, in the order that
      the moving player picks, and each to its end. Every piece of the nations in it takes part.
      First come reinforcements, then the battle's size, the initiative and the battlefield. The
      battle is then ready for `nap land battle`, which deploys it, or for figures.
    rulings:
      - The battlefield comes from the players' own table named `terrain`, if the game has one.
        A column headed with the region's terrain is used; else the first.
      - Forces that came from one region in the same way are one group.
      - A group that force marched is not the main body if there is another.
      - A nation there that is at war with just one of the two leading nations joins the other.
      - A small action is settled on the spot.
      - The umpire's modifier goes to the attacker's initiative.
    doctrine: The group with the most units is the main body.

  reinforce:
    title: Roll when another group reaches the battle
    dice_with: campaign.engage
    example: nap campaign reinforce --napoleon --weather mud
    text: >
      Each attacking group besides the main body rolls a d6. On 5 or 6 it deploys with the main
      body. Otherwise it joins the reserve as a round starts: the first on 3 or 4, the second on 2,
      the third on 1. Add 1 for the Corps d'Armée card, and 1 if Napoleon is with any of the
      groups. Take off 1 in mud and 2 in extreme winter. A group still on its way when its side
      retreats goes along, and is pursued with it.
    numbers:
      round_by_roll: [3, 2, 1, 1, 0, 0]
      corps_card: 1
      napoleon: 1
      weather: {clear: 0, mud: -1, extreme-winter: -2}

  battle-size:
    title: Find a battle's size and board
    example: nap campaign battle-size --units 9 --enemy-units 7
    text: >
      Count the attacker's main body and all the defenders. With 6 units or more on each side the
      battle is major. If a side has only generals it is a small action. Any other is a skirmish,
      whoever arrives later. With 8 units or more on each side it goes on the lanes board, and
      otherwise, or with the option `always_line`, on the line board.
    rulings:
      - One side under 6 units is enough to make a skirmish.
      - With the option `quick_battles`, doctrine fights the whole battle in one command.
    numbers: {major: 6, lanes: 8, always_line: false, quick_battles: false}

  small-action:
    title: Settle a meeting in which a side has only generals
    dice_with: campaign.engage
    example: nap campaign small-action --attacker-units 4 --defender-generals 2
    text: >
      If neither side has troops, each rolls a d6 and the lower retreats. Generals who meet troops
      are beaten at once: each checks whether he is lost, and the rest retreat.
    rulings: [A tie is rolled again.]
    numbers: {die: 6, general_lost: 10}
    stand_ins: {general_lost: the percentage risk to a general caught by troops}

  initiative:
    title: Roll for the initiative before a battle
    dice_with: campaign.engage
    example: nap initiative --attacker-general 4 --attacker-cavalry 2 --defender-general 2
    corrected: >
      A battle on the lanes board has no secret setup, so its effect is none.
    corrected_in: 0.2.0
    text: >
      Both sides roll 2d6; the attacker counts its main body only. Add 2 for having a general, or
      4 for Napoleon, 3 for Wellington, Charles or (from August 1813) Blücher, or the general's
      own `initiative`. Add 1 for each cavalry unit that is not heavy, 1 for being French between
      1800 and 1812, 1 in a friendly region that is not in revolt, and 1 for a supply line, which
      minor nations always have.

      The higher total picks attack or defence, and a tie leaves the attack to the moving side.
      Up to a margin of 4 both deploy in secret. From 5 the loser deploys first and in view; from
      7 a quarter of its units also start routed, and from 9 half, rounded up.
    rulings:
      - A supply line runs through friendly regions without enemies to a capital of the nation.
        The force's own region does not count, and `in_supply` on the force settles the matter.
      - Of several generals, the one with the best bonus counts.
      - Where several forces stand together, the leading one's nation and supply count for all.
    doctrine: The winner keeps the role that it came with.
    numbers:
      dice: 2
      general: 2
      historical:
        napoleon: {nation: france, bonus: 4}
        wellington: {nation: britain, bonus: 3}
        charles: {nation: austria, bonus: 3}
        blucher: {nation: prussia, bonus: 3, since: 1813-08}
      each_cavalry: 1
      french: 1
      french_from: 1800
      french_until: 1812
      friendly_region: 1
      in_supply: 1
      effects:
        secret-setup: {margin: 0}
        open-setup: {margin: 5}
        tactical-surprise: {margin: 7, routed: 1/4}
        strategic-surprise: {margin: 9, routed: 1/2}

  result:
    title: Enter the result of a battle fought with figures
    example: 'nap new ulm-1805 && nap campaign result swabia --winner attacker --lost "danube: 3 infantry"'
    text: >
      The players say who won and what each force lost, the pursuit included. The losses come off,
      and the beaten side retreats.
    doctrine: Of units that fit the same words, the lowest in CV are lost. Add `cv 3` to pick others.

  retreat:
    title: Send a beaten side back
    example: nap new ulm-1805 && nap campaign retreat swabia --beaten defender
    text: >
      A beaten attacker returns to the region that it left. A beaten defender needs an adjacent
      region that the attack did not come from, that has no enemy in it and that no neutral major
      nation owns. It takes the one farthest from the attack, and of those the one nearest to a
      friendly capital. If there is none, the army is destroyed and its generals with it.
    rulings:
      - Distance from the attack is in steps from the main body's origin, around the battle region.
      - A side retreats together, an attacker by its main body's road, even if an enemy has since
        come there.
      - Allies take a region that is open to them all, if there is one; else the leading force's.
      - An attacker whose origin the game does not know retreats as a defender would.
    doctrine: Between regions that rank alike, take the first on the map.
