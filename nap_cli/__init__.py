"""A rules adjudicator and dice oracle for Napoleonic wargames. See `nap_cli.api`."""

__version__ = "0.4.0"
