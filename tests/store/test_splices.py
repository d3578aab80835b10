import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nap_cli.store import splices

TEXTS = st.lists(st.sampled_from(["a\n", "b\n", "é", "\r\n", ",", "x," * 250])).map("".join)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(TEXTS, TEXTS)
def test_splices_lead_there_and_back(old, new):
    found = splices.between(old, new)
    assert splices.apply(old, found) == new
    assert splices.apply(new, splices.inverse(found)) == old


@pytest.mark.parametrize("end", ["\n", ", "])
def test_changes_far_apart_in_a_big_repetitive_game_stay_small(end):
    old = "".join(f"unit-{n}:{end}  kind: infantry{end}  size: 5{end}" for n in range(6000))
    new = old.replace("size: 5", "size: 4", 1).replace("unit-5900:", f"guard: 1{end}unit-5900:")
    found = splices.between(old, new)
    sizes = [(len(removed), len(inserted)) for _, removed, inserted in found]
    assert sizes == [(1, 1), (0, len(f"guard: 1{end}"))]


def test_a_splice_for_another_text_is_refused():
    with pytest.raises(ValueError, match="does not fit"):
        splices.apply("size: 6", splices.between("size: 5", "size: 4"))
