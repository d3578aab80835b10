from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.session.log import notices
from nap_cli.session.play.orders import orders_of


def command(
    game: options.GameFile = None,
    house_rules: options.HouseRules = None,
    side: options.AsSide = None,
    as_json: options.AsJson = False,
) -> None:
    """Show whose decision it is, and every legal order.

    It changes nothing and rolls nothing. Give one of the orders with nap play.

    $ nap new waterloo-1815 -g w.yaml
    $ nap orders -g w.yaml
    """
    session = options.open_session(game)
    current = session.game()
    orders = orders_of(
        current, current.rules.overlaid(options.overlay(house_rules)), side, chances=True
    )
    told = notices(session, orders.get("as") or orders["seat"])
    report(orders | {"warnings": told}, as_json, renderer("play", "show_orders"))
