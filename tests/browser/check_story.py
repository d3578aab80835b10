"""The story and its maps in a real browser. The usual run of the tests leaves this out.

    pip install -e '.[browser]' && pytest tests/browser/check_story.py

It uses the chromium on PATH, or else the one that `playwright install chromium` fetched.
"""

import shutil

import pytest
from playwright.sync_api import sync_playwright

HOSTILE = "</title><script>document.title='x'</script><img src=x onerror=alert(1)>"
OVERLAPS = """svg => {
  const boxes = [...svg.querySelectorAll('text')]
    .map(t => [t.textContent, t.getBoundingClientRect()]);
  const cross = (a, b) =>
    a.left < b.right && b.left < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
  const found = boxes.flatMap(([name, a], i) =>
    boxes.slice(0, i).filter(([, b]) => cross(a, b)).map(() => name));
  for (const place of svg.querySelectorAll('.place')) {
    const box = place.firstChild.getBoundingClientRect();
    for (const text of place.querySelectorAll('text'))
      if (text.getBoundingClientRect().width > box.width) found.push(text.textContent);
  }
  return found;
}"""


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page(viewport={"width": 375, "height": 700})
        browser.close()


@pytest.mark.parametrize(
    "name", ["waterloo-1815", "danube-1809", "saale-1806", "italy-1796", "coalition-1805"]
)
def test_the_story_reads_on_a_phone_and_in_print(nap, page, name):
    nap(f"new {name}")
    nap(["set", "title", HOSTILE])
    nap("play --seat all=doctrine --seed 1")
    nap("log --html story.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((nap.folder / "story.html").as_uri())
    assert len(requests) == 1
    assert page.title() == page.inner_text("h1") == HOSTILE
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    for drawn in page.locator("figure svg").all():
        assert drawn.evaluate(OVERLAPS) == []
    figure = page.locator("figure.map").first
    assert figure.locator("svg").bounding_box()["width"] <= 375
    figure.locator("label").click()
    assert figure.locator("svg").bounding_box()["width"] > 600
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    detail = page.locator("section details").first
    assert not detail.locator("h4").first.is_visible()
    detail.locator("summary").click()
    assert detail.locator("h4").first.is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.emulate_media(media="print")
    assert not page.locator("nav").is_visible()
    assert page.locator("figure svg").first.bounding_box()["width"] <= 375


def test_no_label_covers_another_on_the_map_of_europe(nap, page):
    nap("new coalition-1805")
    nap("map --svg map.svg")
    page.goto((nap.folder / "map.svg").as_uri())
    assert page.locator("svg").evaluate(OVERLAPS) == []
