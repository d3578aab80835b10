"""The page of a dispatch in a real browser. The usual run of the tests leaves this out.

pip install -e '.[browser]' && pytest tests/browser/check_dispatch.py
"""

import pytest

from tests.browser.check_story import HOSTILE, page

__all__ = ["page"]


@pytest.mark.parametrize(("name", "seat"), [("coalition-1805", "allies"), ("saale-1806", "france")])
def test_a_dispatch_reads_on_a_phone(nap, page, name, seat):
    nap(f"new {name}")
    nap(["set", "title", HOSTILE])
    nap(f"play --seat all=doctrine,{seat}=human --orders - --seed 1", "else doctrine")
    nap(f"dispatch {seat} --html dispatch.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((nap.folder / "dispatch.html").as_uri())
    assert len(requests) == 1 and HOSTILE in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator("figure.map svg").count() == 1
    assert "else doctrine" in page.inner_text("pre").splitlines()
