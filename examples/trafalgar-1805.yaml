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
  paris:         {owner: france, capital: true, adjacent: [picardy, brittany, provence]}
  picardy:       {owner: france, adjacent: [amsterdam], ports: [channel]}
  brittany:      {owner: france, ports: [channel, bay-of-biscay]}
  provence:      {owner: france, terrain: hills, adjacent: [madrid], ports: [mediterranean]}
  amsterdam:     {owner: holland, ports: [north-sea]}
  madrid:        {owner: spain, capital: true, adjacent: [asturias, western-spain]}
  asturias:      {owner: spain, terrain: mountains, ports: [bay-of-biscay]}
  western-spain: {owner: spain, adjacent: [gibraltar], ports: [mid-atlantic]}
  gibraltar:     {owner: britain, terrain: mountains, ports: [mid-atlantic, mediterranean]}
  london:        {owner: britain, capital: true, adjacent: [midlands], north: midlands, ports: [channel, north-sea]}
  midlands:      {owner: britain}

seas:
  north-sea:     {adjacent: [channel]}
  channel:       {name: the Channel, adjacent: [bay-of-biscay]}
  bay-of-biscay: {name: the Bay of Biscay, adjacent: [mid-atlantic]}
  mid-atlantic:  {name: the Mid-Atlantic, adjacent: [mediterranean]}
  mediterranean: {name: the Mediterranean}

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
