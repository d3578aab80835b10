# The war at sea in the autumn of 1805. The map and the figures are simplified.
format: 1
title: Trafalgar, October 1805
rules: [campaign, economy, land, naval]
date: 1805-10

nations:
  france:  {side: french, controlled: true, at_war: [britain]}
  spain:   {side: french, controlled: true, at_war: [britain]}
  holland: {side: french, minor: true, at_war: [britain]}
  britain: {side: allies, controlled: true}

# `ports` names the seas that a region's harbours open on.
regions:
  paris:         {owner: france, capital: true, adjacent: [picardy, brittany, provence], coordinates: [48.9, 2.4]}
  picardy:       {owner: france, adjacent: [amsterdam], ports: [channel], coordinates: [50.1, 2.3]}
  brittany:      {owner: france, ports: [channel, bay-of-biscay], coordinates: [48.2, -3.0]}
  provence:      {owner: france, terrain: hills, adjacent: [madrid], ports: [mediterranean], coordinates: [43.6, 6.0]}
  amsterdam:     {owner: holland, ports: [north-sea], coordinates: [52.4, 4.9]}
  madrid:        {owner: spain, capital: true, adjacent: [asturias, western-spain], coordinates: [40.4, -3.7]}
  asturias:      {owner: spain, terrain: mountains, ports: [bay-of-biscay], coordinates: [43.3, -6.0]}
  western-spain: {owner: spain, adjacent: [gibraltar], ports: [mid-atlantic], coordinates: [39.5, -6.3]}
  gibraltar:     {owner: britain, terrain: mountains, ports: [mid-atlantic, mediterranean], coordinates: [36.1, -5.4]}
  london:        {owner: britain, capital: true, adjacent: [midlands], north: midlands, ports: [channel, north-sea], coordinates: [51.5, -0.1]}
  midlands:      {owner: britain, coordinates: [52.8, -1.6]}

seas:
  north-sea:     {adjacent: [channel], coordinates: [55.0, 3.0]}
  channel:       {name: the Channel, adjacent: [bay-of-biscay], coordinates: [50.1, -1.5]}
  bay-of-biscay: {name: the Bay of Biscay, adjacent: [mid-atlantic], coordinates: [45.5, -4.5]}
  mid-atlantic:  {name: the Mid-Atlantic, adjacent: [mediterranean], coordinates: [40.0, -13.0]}
  mediterranean: {name: the Mediterranean, coordinates: [39.5, 4.5]}

forces:
  boulogne:
    name: Army of Boulogne
    nation: france
    at: picardy
    generals: [{name: Soult, command: 8}]
    units: [6 infantry, light-cavalry]

  expedition:
    name: Cathcart's Expedition
    nation: britain
    at: london
    generals: [{name: Cathcart, command: 5}]
    units: [3 infantry]

# A fleet is at a sea, or in a port's region.
fleets:
  nelson:     {nation: britain, at: mid-atlantic, squadrons: 7, admirals: 1}
  cornwallis: {nation: britain, at: channel, squadrons: 3}
  keith:      {nation: britain, at: london, squadrons: 2}
  villeneuve: {nation: france, at: western-spain, squadrons: 5, admirals: 1}
  gravina:    {nation: spain, at: mid-atlantic, squadrons: 4}
  ganteaume:  {nation: france, at: brittany, squadrons: 4}
  texel:      {nation: holland, at: amsterdam, squadrons: 2}
