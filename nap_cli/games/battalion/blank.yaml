format: 1
title: A battle in base widths
rules: [battalion]

# house_rules:
#   battalion.base_width: 25mm

# Two armies. The first has the first turn; nap battalion phase begins it.
armies:
  blue:
    # commander: Lannes
    # brigades:
    #   suchet:                  # the subcommander
    #     vigour: +1
    #     units:
    #       ligne-34: reliable experienced infantry
    # units:                     # independent ones
    #   lancers: valiant experienced guard shock lancers
  red:
