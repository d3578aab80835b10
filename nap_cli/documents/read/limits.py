"""The most that nap will read from one file. Each limit is far above any real game."""

MAX_BYTES = 5_000_000
MAX_LINE_LENGTH = 2_000_000
MAX_DEPTH = 64
# The C parser compares each %TAG line with all the others.
MAX_TAG_DIRECTIVES = 100
# Keys, values, lists and mappings, as written.
MAX_VALUES = 250_000
# What all of a file's aliases may stand for between them.
MAX_ALIASED_VALUES = 200_000
MAX_ALIASED_CHARACTERS = 5_000_000
