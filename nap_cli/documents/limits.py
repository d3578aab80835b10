"""The most that nap will read from one file. A map of Europe is about 50 KB and 6 levels deep."""

MAX_BYTES = 5_000_000
MAX_LINE_LENGTH = 2_000_000
MAX_DEPTH = 64
# Keys, values, lists and mappings, as written.
MAX_VALUES = 300_000
# What all of a file's aliases may stand for between them.
MAX_ALIASED_VALUES = 200_000
MAX_ALIASED_CHARACTERS = 5_000_000
