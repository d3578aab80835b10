"""The page of a study in a real browser. The usual run of the tests leaves this out.

pip install -e '.[browser]' && pytest tests/browser/check_study.py
"""

import pytest

from tests.browser.check_story import HOSTILE, page

__all__ = ["page"]

CUT_OFF = """svg => {
  const frame = svg.getBoundingClientRect();
  return [...svg.querySelectorAll('text')].filter(text => {
    const box = text.getBoundingClientRect();
    return box.left < frame.left - 1 || box.right > frame.right + 1 || box.width < 2;
  }).map(text => text.textContent);
}"""


@pytest.mark.parametrize(
    "flags",
    [
        "--runs 4",
        "--runs 2 --vary seat.france=random,doctrine",
        "--runs 15 --even victory.per_loss=0..4",
    ],
)
def test_the_study_reads_on_a_phone(nap, page, flags):
    nap("new waterloo-1815")
    nap(["set", "title", HOSTILE])
    nap(f"simulate game --seed 1 --html study.html {flags}")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((nap.folder / "study.html").as_uri())
    assert len(requests) == 1
    assert page.title().startswith(HOSTILE) and page.inner_text("h1").startswith(HOSTILE)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    charts = page.locator("svg.chart").all()
    assert charts and not any(chart.evaluate(CUT_OFF) for chart in charts)
