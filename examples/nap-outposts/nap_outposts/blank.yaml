format: 1
title: A night of outposts
rules: [outposts]
men: {blue: 6, red: 6}
posts:
  mill: {held_by: red, guards: 1}
  ford: {}
  chapel: {held_by: blue, guards: 1}
victory: {last_night: 3}
