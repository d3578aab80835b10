"""The partisans' rising is a rule of the campaign, which the production round plays."""

from nap_cli.games.campaign.economy.procedures.rising import PROCEDURE

__all__ = ["PROCEDURE"]
