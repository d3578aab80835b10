# Your club's own rules. This much works already: try nap club fire blue red, and then
# nap odds club fire blue red. Change anything, and nap check will tell you of any slip.

# What the game records about each piece. Every piece also has an id and a name.
pieces:
  units:
    figures: {from: 0, to: 48, default: 16} # a whole number in that range
    grade: {one_of: [regular, militia, veteran]} # one of these words; the first unless given
    shaken: false # yes or no

# Values that belong to the whole game.
counters:
  turn: {from: 1, to: 99}

# Your charts. A table may also be the name of a CSV file or a workbook beside this one.
tables:
  morale:
    dice: 2d6
    rows: {6 or less: shaken, 7 or more: steady}

# Cards. One that is drawn stays out until the deck is empty.
decks:
  events:
    - {name: Nothing happens, count: 4}
    - {name: Rain, count: 2}

procedures:
  fire: # nap club fire FIRER TARGET
    title: "{firer} fires at {target}" # put quotes around any text that has {braces}
    text: A die for every four figures. A unit that is hit tests its morale. # for nap rules
    names: {firer: units, target: units} # the pieces that the command names, in order
    facts: # what only the players can see: these become flags, such as --cover
      cover: false
    steps: # they run in order, and any of them may have a when
      - total: needed # adds up its lines, and explains each
        umpire: minus # --modifier +1 helps the firer
        modifiers:
          - {label: To hit, value: 5}
          - {label: The target is in cover, value: 1, when: cover}
          - {label: "{firer.grade} troops", by: firer.grade, values: {veteran: -1}}
      - {let: dice, be: firer.figures // 4} # // divides and rounds down
      - {roll: hits, dice: (@dice)d6cs>=@needed} # so many d6, counting those that reach needed
      - {set: target.figures, to: target.figures - hits}
      - when: hits > 0
        steps:
          - {look_up: test, table: morale, modifier: -hits}
          - {set: target.shaken, to: true, when: test == "shaken"}
    outcome: {hits: hits, shaken: target.shaken} # what nap odds gives the chances of

  next-turn: # nap club next-turn
    title: The next turn
    steps:
      - {set: turn, to: turn + 1}
      - {draw: event, deck: events}
      - {say: "Muskets misfire this turn.", when: event.name == "Rain"}
    outcome: [event]
