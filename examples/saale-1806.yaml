# October 1806, from the first march, with fog of war. The map and the figures are simplified.
# This is the master file: whoever opens it sees every secret. See docs/hidden-information.md.
format: 1
title: The Saale, October 1806
rules: [corps]
turn: 1
fog_of_war: true
deploying: [france, prussia]

# From the crossing of the forest on 8 October to the day of Jena and Auerstedt, a turn a day.
victory:
  stand_in: true
  last_turn: 7
  start: {prussia: 10}
  objectives: {leipzig: 4, erfurt: 3, naumburg: 3, halle: 3}
  per_loss: 1
  sudden: [{side: france, holds: [jena, weimar, erfurt, naumburg, halle, leipzig]}]

areas:
  # Franconia, south of the forest
  bamberg:    {deployment: france, citadel: true, control: france, adjacent: [coburg, kronach, bayreuth]}
  coburg:     {deployment: france, adjacent: [kronach, grafenthal]}
  kronach:    {deployment: france, adjacent: [lobenstein, bayreuth]}
  bayreuth:   {deployment: france, adjacent: [munchberg]}
  munchberg:  {name: Münchberg, deployment: france, adjacent: [hof]}
  # The passes
  grafenthal: {name: Gräfenthal, woods: true, pursuit: false, adjacent: [saalfeld, lobenstein]}
  lobenstein: {woods: true, pursuit: false, adjacent: [schleiz]}
  hof:        {adjacent: [schleiz, plauen]}
  # West of the Ilm
  gotha:      {deployment: prussia, adjacent: [erfurt]}
  erfurt:     {deployment: prussia, citadel: true, victory: true, control: prussia, adjacent: [weimar, rudolstadt]}
  auerstedt:  {adjacent: [weimar, naumburg]}
  # Between the Ilm and the Saale
  saalfeld:   {deployment: prussia, zone: ilm-saale, adjacent: [rudolstadt, schleiz]}
  rudolstadt: {deployment: prussia, zone: ilm-saale, adjacent: [kahla, weimar]}
  kahla:      {deployment: prussia, zone: ilm-saale, adjacent: [jena, auma]}
  weimar:     {deployment: prussia, zone: ilm-saale, adjacent: [jena]}
  jena:       {deployment: prussia, zone: ilm-saale, woods: true, adjacent: [naumburg, gera]}
  # Between the Saale and the Elster
  schleiz:    {deployment: prussia, zone: saale-elster, adjacent: [auma, plauen]}
  auma:       {deployment: prussia, zone: saale-elster, adjacent: [gera]}
  gera:       {deployment: prussia, zone: saale-elster, adjacent: [plauen, naumburg, leipzig]}
  naumburg:   {victory: true, control: prussia, adjacent: [halle, leipzig]}
  # Saxony and the road to Berlin
  plauen:     {}
  leipzig:    {citadel: true, victory: true, control: prussia, adjacent: [halle]}
  halle:      {victory: true, control: prussia}

commanders:
  napoleon:          {nation: france, bonus: 1, move_bonus: 1}
  frederick-william: {nation: prussia, name: Frederick William III}

corps:
  murat:      {nation: france, cavalry: 4, move_bonus: 1}
  bessieres:  {nation: france, name: Bessières, infantry: 2, cavalry: 1, bonus: 1}
  lannes:     {nation: france, infantry: 6, cavalry: 1, bonus: 1}
  davout:     {nation: france, infantry: 7, cavalry: 1, bonus: 1}
  soult:      {nation: france, infantry: 7, cavalry: 1}
  ney:        {nation: france, infantry: 5, cavalry: 1}
  brunswick:  {nation: prussia, infantry: 6, cavalry: 2}
  hohenlohe:  {nation: prussia, infantry: 5, cavalry: 2}
  ruchel:     {nation: prussia, name: Rüchel, infantry: 4, cavalry: 1}
  kalckreuth: {nation: prussia, infantry: 5, cavalry: 1}
  tauentzien: {nation: prussia, infantry: 3}
