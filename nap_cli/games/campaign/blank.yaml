# A campaign. Track as much as you like here: nap asks for whatever a ruling needs and the file
# leaves out. `nap new europe-1805` shows every section filled in.
format: 1
title: Our campaign
rules: [campaign, economy, land, naval]
date: 1805-01

nations:
  france:  {side: french, controlled: true, treasury: 0, at_war: [austria]}
  austria: {side: allies, controlled: true, treasury: 0}

# regions:
#   paris:    {owner: france, capital: true, adjacent: [lorraine]}
#   lorraine: {owner: france, terrain: forest}

# forces:
#   grande-armee:
#     nation: france
#     at: paris
#     generals: [{name: Napoleon, command: 12}]
#     units: [guard, 6 infantry, 2 light-cavalry]
