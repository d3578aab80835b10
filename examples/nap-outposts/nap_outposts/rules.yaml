title: Outposts, an invented game of pickets
rules:
  raid:
    title: Raid a post
    example: nap outposts raid --men 3 --guards 1
    text: >
      The raiders take a post if a d6, plus their men, less its guards, comes to 5 or more. They
      then stay as its guards. If they fail, one man is lost and the rest come back.
    numbers:
      needs: 5
  order-of-play:
    title: Who decides what
    text: >
      Each night Blue and then Red may raid one post that it does not hold, with up to three men.
      After the last night, the side with more posts wins.
