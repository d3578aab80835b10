import pytest


@pytest.fixture
def sea(nap):
    """Trafalgar, with activations in hand and Gravina out of the way."""
    nap("new trafalgar-1805")
    for nation in ("france: ", "spain:  ", "holland:", "britain:"):
        nap.edit(f"{nation} {{", f"{nation} {{activations: 3, ")
    nap.edit("spain, at: mid-atlantic", "spain, at: asturias")
    return nap
