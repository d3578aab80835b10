"""A big battle between two people, on a real terminal."""

import re

import pexpect

CLEARED = "\x1b[3J"
ASKING, ANSWERED = "\x1b[?2004h", "\x1b[?2004l"
BATTLE = """format: 1
rules: [campaign, land]
nations: {france: {side: french}, austria: {side: allies}}
regions:
  field: {owner: austria, adjacent: [west, east]}
  west: {owner: france, capital: true}
  east: {owner: austria, capital: true}
forces:
  army:
    nation: france
    at: field
    from: west
    generals: [{name: Davout, command: 9}]
    units: [guard, 11 infantry, 2 light-cavalry, 2 heavy-cavalry, 3 light-artillery]
  host:
    nation: austria
    at: field
    generals: [{name: Charles, command: 9}]
    units: [11 infantry, 2 light-cavalry, heavy-cavalry, 3 light-artillery]
battles:
  field: {attacker: army, defender: host, size: major, board: BOARD}
"""
# What each player says, the first that is offered.
ORDERS = ("deploy-left", "deploy-centre", "deploy-right", "advance-all", "attack-all", "fight")


def fought(child):
    """Plays to the end, and gives all that was printed and each answer."""
    printed, answers, advanced = "", [], set()
    while child.expect_exact([ASKING, pexpect.EOF]) == 0:
        printed += child.before
        offered = child.before.rpartition("?\r\n")[2]
        turn = printed.count("board, round "), re.findall(r"(\w+): .*\?", printed)[-1]
        orders = [one for one in ORDERS if re.search(rf"[ (]{one}\b", offered)]
        if "advance-all" in orders and turn in advanced:
            orders.remove("advance-all")
        answer = orders[0] if orders else "auto-phase" if "auto-phase" in offered else ""
        if child.expect(["Number or name", "only you can see"]):
            answer = ""
        advanced |= {turn} if answer == "advance-all" else set()
        answers.append(answer)
        assert len(answers) < 200
        child.send(f"{answer}\r")
        child.expect_exact(ANSWERED)
        printed += "\n"
    return printed + child.before, answers


def test_nineteen_against_seventeen_takes_at_most_60_prompts_and_1500_lines(ulm, terminal):
    ulm.write(BATTLE.replace("BOARD", "lanes"))
    ulm("set title Wagram")
    before = ulm.game.read_bytes()
    printed, answers = fought(terminal("nap land battle field --players both --seed 1"))
    print(len(answers), "prompts", printed.count("\n"), "lines")
    assert len(answers) <= 60
    assert printed.count("\n") <= 1500
    assert {"deploy-left", "advance-all", "attack-all"} <= set(answers)
    assert re.search(r"All units +\d+ of 19 +\d+ of 17", printed)
    rounds = re.findall(r"The lanes board, round (\d+)", printed)
    assert rounds == [str(number) for number in range(1, len(rounds) + 1)]
    assert ulm.json("replay")["differences"] == []
    assert "commands, from #" in ulm("undo --battle")
    assert ulm.game.read_bytes() == before
    ulm("redo --all")
    assert ulm.get("battles") == {}


def test_a_secret_deployment_is_cleared_away_and_one_line_orders_several_units(ulm, terminal):
    ulm.write(BATTLE.replace("BOARD", "line"))
    child = terminal("nap land battle field --players both --seed 1")
    for line in "a01 to line-3", "deploy-left", "board", "again":
        child.expect_exact(ASKING)
        child.sendline(line)
    child.expect("None of this side's earlier orders")
    child.sendline("done")
    child.expect_exact(CLEARED)
    child.expect("only you can see")
    child.sendline("")
    child.expect_exact(ANSWERED)
    child.expect("Number or name")
    assert "d01" in child.before
    assert "a01" not in child.before
    child.sendline("stop")
    child.expect(pexpect.EOF)
    assert ulm.get("battles.field.fight.attacker.units.a01.at") == "line-3"
