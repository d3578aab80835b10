# The French cross the Sambre. The map is nap's own, and every rating is a stand-in.
format: 1
title: The Hundred Days, June 1815
rules: [waterloo]
turn: 1
active: france
hidden_tracks: false   # true hides each side's cohesion from the other, under --as

# From the crossing of the Sambre on 15 June to the evening of the 18th, at a turn a day.
victory:
  stand_in: true
  last_turn: 4
  start: {france: 13}
  objectives: {brussels: 10, waterloo: 4, wavre: 3, quatre-bras: 3, ligny: 3, charleroi: 2}
  per_loss: 1
  sudden: [{side: france, holds: [brussels, wavre, quatre-bras, ligny]}]

locations:
  beaumont:    {adjacent: [maubeuge], across_river: [charleroi]}
  maubeuge:    {across_river: [mons]}
  charleroi:   {adjacent: [quatre-bras, ligny, mons]}
  mons:        {adjacent: [ath, nivelles]}
  ath:         {adjacent: [ghent, hal]}
  ghent:       {adjacent: [brussels]}
  hal:         {adjacent: [brussels, nivelles]}
  nivelles:    {adjacent: [quatre-bras, waterloo]}
  quatre-bras: {adjacent: [waterloo, ligny]}
  ligny:       {adjacent: [namur, wavre]}
  namur:       {adjacent: [wavre]}
  wavre:       {across_river: [waterloo, brussels]}
  waterloo:    {adjacent: [brussels]}
  brussels:    {}

commanders:
  napoleon:   {army: french, at: beaumont, tactical: 4}
  wellington: {army: anglo-allied, at: brussels, tactical: 4}
  blucher:    {name: Blücher, army: prussian, at: namur, tactical: 3}

# A track starts full. Its mark is halfway down, unless a corps has a mark of its own.
corps:
  guard:    {army: french, leader: Drouot, at: beaumont, cards: 4, reduced_cards: 3, track: 10, mark: 4, tactical: 4}
  vandamme: {army: french, at: beaumont, cards: 3, reduced_cards: 2, track: 8, tactical: 3}
  reille:   {army: french, at: beaumont, cards: 4, reduced_cards: 2, track: 10, tactical: 3}
  erlon:    {name: d'Erlon, army: french, at: maubeuge, cards: 3, reduced_cards: 2, track: 9, tactical: 2}
  grouchy:  {army: french, at: maubeuge, cavalry: true, cards: 2, reduced_cards: 1, track: 6, tactical: 3}
  orange:   {army: anglo-allied, at: nivelles, cards: 3, reduced_cards: 2, track: 9, tactical: 2}
  hill:     {army: anglo-allied, at: hal, cards: 3, reduced_cards: 2, track: 9, tactical: 3}
  reserve:  {army: anglo-allied, leader: Picton, at: brussels, cards: 4, reduced_cards: 2, track: 10, tactical: 3}
  uxbridge: {army: anglo-allied, at: brussels, cavalry: true, cards: 2, reduced_cards: 1, track: 6, tactical: 3}
  zieten:   {army: prussian, at: charleroi, cards: 3, reduced_cards: 2, track: 9, tactical: 3}
  pirch:    {army: prussian, at: ligny, cards: 3, reduced_cards: 1, track: 8, tactical: 2}
  bulow:    {name: Bülow, army: prussian, at: namur, cards: 3, reduced_cards: 2, track: 9, tactical: 3}
