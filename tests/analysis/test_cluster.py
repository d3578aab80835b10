"""Simulations on a Dask cluster of the test's own."""

import os
import sys
from pathlib import Path

import pytest

from nap_cli.analysis import workers
from nap_cli.errors import NapError

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Dask cannot start under Wine")


def local_cluster(size, processes=False):
    return distributed.LocalCluster(
        n_workers=size,
        threads_per_worker=2,
        processes=processes,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    )


def test_a_dask_cluster_gives_the_same_figures(nap):
    nap("new ulm-1805")
    line = "simulate avoid-battle danube grande --vary command=3,12 --runs 200 --seed 5"
    with local_cluster(1, processes=True) as cluster:
        there = f"--scheduler {cluster.scheduler_address}"
        assert nap.json(f"{line} {there}") == nap.json(line)
        nap("new waterloo-1815 -g w.yaml")
        line = "simulate game -g w.yaml --runs 3 --seed 5 --records"
        assert nap.json(f"{line} there.csv {there}") == nap.json(f"{line} here.csv --jobs 1")
    assert Path("there.csv").read_bytes() == Path("here.csv").read_bytes()


def test_a_cluster_with_no_workers_is_not_waited_for(nap, monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE_SECONDS", 1)
    with local_cluster(0) as cluster:
        assert "has no workers" in nap.fails(f"simulate d6 --scheduler {cluster.scheduler_address}")


@pytest.mark.parametrize(
    ("stop", "message"),
    [(lambda cluster: cluster.scale(0), "no workers"), (lambda c: c.close(), "stopped answering")],
)
def test_a_cluster_that_goes_away_ends_the_simulation(stop, message, monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE_SECONDS", 1)
    with (
        local_cluster(1) as cluster,
        pytest.raises(NapError, match=message),
        workers.workers(1, cluster.scheduler_address) as (submit, finished, _),
    ):
        never_played = submit(abs, 1, resources={"no worker has this": 1})
        stop(cluster)
        finished({never_played}).pop().result()


def test_without_dask_the_error_says_how_to_get_it(nap, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    error = nap.fails("simulate d6 --scheduler inproc://nowhere", 2)
    assert "pip install 'dask[distributed]'" in error
