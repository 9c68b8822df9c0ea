import shutil

import pytest
from playwright.sync_api import sync_playwright

MARKUP = '<script>console.error("ran")</script>'
SCROLLING = (
    "[...document.querySelectorAll('.wide, .card')].filter(e => e.scrollWidth > e.clientWidth).map(e => e.innerText)"
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.mark.parametrize("width", [375, 1280])
def test_offline_every_chart_is_drawn_and_markup_stays_text(browser, findings, tmp_path, width):
    found = findings.segments.segmentation
    findings.log.most_watched[0].title = found.segments[0].name = found.axes[0].loadings[0].category = MARKUP
    portrait = findings.segments.portraits.portraits[0]
    portrait.titles[0].name = portrait.rule.conditions[0] = found.movement.earlier_names[2] = MARKUP
    portrait.genres[0].name = "W" * 200
    path = tmp_path / "report.html"
    path.write_text(findings.page(), encoding="utf-8")
    page = browser.new_page(offline=True, viewport={"width": width, "height": 800})
    complaints, requests = [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())

    assert complaints == []
    assert requests == [path.as_uri()]
    assert page.locator("script").count() == 0
    for where in ("#titles", ".card h3", ".card li", ".flow .earlier", ".flow .present"):
        assert MARKUP in page.inner_text(where)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate(SCROLLING) == []
    charts = page.locator("figure > svg").all()
    assert len(charts) == 7
    for chart in charts:
        assert any(mark.is_visible() for mark in chart.locator(".series :is(.dot, .line)").all()[:5])
        assert chart.locator("text.title").count() == 2
        assert chart.locator(".axis text").first.bounding_box()["height"] >= 10
    ribbons = page.locator(".ribbon").all()
    assert [ribbon.is_visible() for ribbon in ribbons] == [True] * len(found.movement.flows)


def test_the_policy_blocks_even_an_embedded_image(browser, findings):
    page = browser.new_page(offline=True)
    image = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='5' height='5'/>"
    page.set_content(findings.page().replace("</main>", f'<img src="{image}"></main>'))
    assert page.evaluate("document.images[0].naturalWidth") == 0
