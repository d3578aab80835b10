"""An umpire, opponent and dice oracle for wargames. See `nap_cli.api`."""

__version__ = "0.5.0"
