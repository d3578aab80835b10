import pytest

PLACES = {
    "france": {"napoleon": "bamberg", "murat": "bamberg", "bessieres": "bamberg"}
    | {"lannes": "coburg", "davout": "kronach", "ney": "bayreuth", "soult": "munchberg"},
    "prussia": {"frederick-william": "erfurt", "brunswick": "erfurt", "ruchel": "gotha"}
    | {"hohenlohe": "jena", "kalckreuth": "weimar", "tauentzien": "schleiz"},
}
VEDETTES = {"france": "bamberg,bamberg,coburg,coburg,kronach", "prussia": "gera,gera,jena"}


def deployment(nation, vedettes=None, **moved):
    places = ",".join(f"{key}={at}" for key, at in (PLACES[nation] | moved).items() if at)
    vedettes = VEDETTES[nation] if vedettes is None else vedettes
    return f"corps setup {nation} --place {places}" + f" --vedettes {vedettes}" * bool(vedettes)


@pytest.fixture
def saale(nap):
    nap.start("saale-1806")
    return nap


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        (
            deployment("prussia", **{"frederick-william": "gotha"}),
            "William III must start at Erfurt",
        ),
        (deployment("prussia", brunswick="gotha"), "At least 1 corps must start at Erfurt"),
        (
            deployment("prussia", hohenlohe="gotha"),
            "At least 2 corps must start in the zone Ilm Saale",
        ),
        (deployment("prussia", tauentzien="jena"), "1 corps must start in the zone Saale Elster"),
        (deployment("prussia", ruchel="coburg"), "Coburg is no deployment area of Prussia"),
        (deployment("prussia", "halle"), "Halle is no deployment area"),
        (deployment("prussia", ruchel=None), "Rüchel must be placed"),
        (deployment("prussia", "gera,gera,gera,gera"), "Prussia has 3 vedettes, not 4"),
        (deployment("france", napoleon="coburg"), "Napoleon must start at Bamberg"),
        (
            deployment("france", murat="coburg", bessieres="coburg"),
            "Murat and Bessières must start",
        ),
        (deployment("france", "bamberg,coburg"), "At least 2 vedettes must start at Bamberg"),
        (deployment("france", ",".join(["bamberg"] * 6)), "France has 5 vedettes, not 6"),
        (deployment("france", ney="coburg"), "Ney must be the only corps at Coburg"),
        (deployment("france", ney="bamberg"), "Ney must be the only corps at Bamberg"),
    ],
)
def test_each_term_is_enforced(saale, command, fault):
    assert fault in saale.fails(command)


def test_neither_side_sees_a_block_until_both_have_deployed(saale):
    saale(deployment("france") + " --as france")
    assert saale.json("get blocks --as prussia") == {}
    assert "Prussia must deploy" in saale.fails("corps move ney --to bamberg")
    assert "already deployed" in saale.fails(deployment("france"))
    assert "cannot give orders" in saale.fails(deployment("prussia") + " --as france")
    saale(deployment("prussia", ruchel="erfurt") + " --as prussia --no-hand")
    assert len(saale.json("get blocks --as prussia")) == 12
    assert (len(saale.get("cards.france.hand")), list(saale.get("cards"))) == (3, ["france"])


def test_without_fog_there_are_no_vedettes_and_all_is_open(saale):
    saale("set fog_of_war false")
    assert "only with fog_of_war" in saale.fails(deployment("france"))
    saale(deployment("france", ""))
    assert saale.json("status --as prussia") == saale.json("status")
    assert saale.json("log --as prussia") == saale.json("log")
