"""Studies that are too large, and figures at the very edge."""

import io
from itertools import count

import pytest

from nap_cli.analysis import exact_odds, ledger
from nap_cli.render import progress


@pytest.mark.parametrize(("cases", "status"), [(20, 0), (100, 2)])
def test_a_sweep_is_judged_by_its_first_cases(nap, monkeypatch, cases, status):
    clock = count()  # a second for each case
    monkeypatch.setattr(exact_odds, "process_time", lambda: next(clock))
    ran = nap.run(f"odds d6+{{n}} --vary n=1..{cases}")
    assert ran.status == status
    if status:
        assert "nap simulate 'd6+{n}' --vary n=1..100" in ran.err
        assert next(clock) < 10


def test_a_sweep_keeps_its_order(nap):
    sweep = nap.json("odds {n} --vary n=1..30")["sweep"]
    assert [case["mean"] for case in sweep] == list(range(1, 31))


def test_a_table_of_millions_of_cells_is_refused(nap):
    assert "use --json" in nap.fails("odds {n} --vary n=1..1500 --csv", 2)


def test_a_simulation_counts_only_so_many_outcomes(nap, monkeypatch):
    monkeypatch.setattr(ledger, "MOST_OUTCOMES", 6)
    assert len(nap.json("simulate d6 --runs 500 --seed 1")["odds"]) == 6
    assert "different outcomes" in nap.fails("simulate d7 --runs 500 --seed 1", 2)


def test_a_long_wait_is_told_once_where_there_is_no_bar(monkeypatch):
    monkeypatch.setattr(progress, "monotonic", count(step=2).__next__)
    file = io.StringIO()
    with progress.progress_bar(file) as advance:
        for done in (1, 2, 3):
            advance(done, 5402)
    assert file.getvalue() == "About 3 hours to go. Ctrl-C prints the figures so far.\n"


def test_no_number_of_runs_shows_a_certainty(nap):
    # Wilson's bound for none in ten is 3.84 / 13.84.
    text = nap("simulate 'd1000000 > {n}' --vary n=1,999999 --runs 10 --seed 1")
    assert [line.split()[1] for line in text.splitlines()[2:4]] == [">72.2%", "<27.8%"]
