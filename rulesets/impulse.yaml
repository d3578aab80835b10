title: Card-driven turn order
rules:
  order:
    title: The order of nations
    text: >
      France is first in each round and Denmark is last. When Denmark has played or passed, the
      round's number goes up and France is next, no matter who opened the turn.
    rulings:
      - A nation that the game file leaves out is skipped.
    numbers:
      nations: [france, britain, austria, russia, prussia, spain, ottomans, sweden, denmark]
    stand_ins:
      nations: the order between France and Denmark

  play:
    title: Play a card, a resource or a reserve
    example: nap new impulse-1805 && nap impulse play france --cp 4
    text: >
      An impulse allows a nation one card, which gives either its event or its command points
      (CP). If an event has it draw and play another card, the two count as one.

      It may add one resource or its reserve, before the card, after it, or while some of the
      card's CP are still unspent, and need not say so beforehand. Response events are outside
      both limits. When a resource draws a card, the impulse stays open until the nation has made
      its card play or declined it. Of the discards, only the top card may be seen.
    rulings:
      - A reserve serves once a turn.
      - Any nation may play a response, at any time until the turn ends.
      - The CP of a card and of a resource or reserve go into one pool.

  pass:
    title: End an impulse, or pass without cards
    example: nap new impulse-1805 && nap impulse play france event && nap impulse pass france
    module: end_impulse
    text: >
      A nation that holds a card cannot end its impulse until it has played one, or spent a
      resource or its reserve in its place. One without cards passes, but a siege, and a
      resource or its reserve, are still open to it. Unspent CP are lost.

      Once a single nation holds cards, its next impulse is the turn's last, unless it leaves
      another nation with a card: then play runs on to that nation. Cards still in hand are kept
      for the next turn, and attrition follows.
    rulings:
      - The source states the end of the turn twice, and the second is garbled. The first holds.
      - The turn also ends with any impulse after which nobody has a card.
      - In a turn that runs on, the same test for its end applies afresh.
      - A pass in which nothing is played does not separate two impulses in a row.

  spend:
    title: Spend command points
    example: nap impulse spend --cp 6 --on unit,unit,formation
    text: >
      CP pay for new units, leaders, squadrons and flags, for a consul's move on the diplomatic
      track, for moving formations and fleets, and for attempts to end a foreign war. Divide them
      as you like, paying for each thing as you do it. None carry over to another impulse.
    numbers:
      cost:
        unit: 2
        leader: 2
        squadron: 4
        flag: 1
        consul: 2
        formation: 1
        fleet: 1
        foreign-war: 1
    stand_ins:
      cost: what each use of CP costs

  preempt:
    title: Step in before the nation that is next
    example: >-
      nap impulse preempt --hands france=5,britain=2,austria=3 --scheduled austria --last britain
    text: >
      Except in the first round of 1805, a nation with more cards than any other may step in
      before the scheduled nation. Resources and reserves do not count as cards. It may not if it
      had the last impulse, even in the turn before; nor against a nation that has no cards, or
      that is still waiting after being preempted. The chance lasts from the end of one impulse until
      the next nation reveals a play, and nap points it out whenever an impulse ends.

      The scheduled nation plays afterwards. If by then it has no cards, and the preempting nation
      would so get two impulses running, that nation's own scheduled impulse is skipped.
    rulings:
      - The impulse is skipped only if no other nation plays anything in between.
      - If the skipped nation is the only one with cards, the turn ends there.
    numbers:
      first_year: 1805

  proxy:
    title: Play a proxy nation's card
    example: nap impulse proxy --colour green --printed-turn 2 --turn 3
    text: >
      A proxy with a pact is run by its ally's player, who may also use its reserve. A neutral
      proxy has no use of its reserve, and its card is taken at random from its hand. A red card
      has to be played as an event, and so does a green one from the turn printed on it, provided
      the event is not void. Any other card only builds forces.
    rulings:
      - Forces are units, leaders and squadrons, but not flags.

  new-turn:
    title: Deal the hands and begin the next turn
    example: >-
      nap new impulse-1805 && nap set phase attrition &&
      nap impulse new-turn --deal france=6,britain=4
    text: >
      When the players have settled attrition, each nation adds the cards dealt to it to those it
      kept, reserves are ready again, and the first round begins with the nation that they name.
    numbers:
      years: 2
    stand_ins:
      years: the years in a turn
