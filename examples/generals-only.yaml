# For a group that keeps the map and the armies on its board. nap knows only the generals, and
# asks for anything else that a ruling needs; or give it as flags, such as --terrain hills.
format: 1
title: Generals only, 1809
rules: [campaign, economy]
date: 1809-04

nations:
  france:  {side: french, controlled: true, at_war: [austria, britain]}
  austria: {side: allies, controlled: true}
  britain: {side: allies, controlled: true}

forces:
  napoleon:   {nation: france, generals: [{name: Napoleon, command: 12}]}
  davout:     {nation: france, generals: [{name: Davout, command: 10}]}
  charles:    {nation: austria, generals: [{name: Charles, command: 9}]}
  hiller:     {nation: austria, generals: [{name: Hiller, command: 5}]}
  wellington: {nation: britain, generals: [{name: Wellington, command: 11}]}
