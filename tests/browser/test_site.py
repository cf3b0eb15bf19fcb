"""The built site, opened from disk at the width of a phone, with no network."""

import pytest
from course import LESSONS, ROOT
from playwright.sync_api import expect

SITE = ROOT / "site"
PAGES = [f"notebooks/{lesson.stem}.html" for lesson in LESSONS]
PAGES += [f"docs/{page}.html" for page in ("index", "indices", "glossary", "reference", "study")]
PAGES += [f"docs/{page}.html" for page in ("uncertainty", "files", "manuscript")]


@pytest.fixture
def page(browser):
    assert SITE.is_dir(), "Run make site first."
    page = browser.new_page(viewport={"width": 375, "height": 700}, offline=True)
    failed = []
    page.on("requestfailed", lambda request: failed.append(request.url))
    yield page
    page.context.close()
    assert [url for url in failed if not url.startswith("file:")] == []


@pytest.mark.parametrize("path", PAGES)
def test_page_fits_a_phone_with_its_maths_typeset_and_its_figures_described(page, path):
    page.goto((SITE / path).as_uri())
    page.evaluate("window.MathJax?.startup?.promise")
    assert page.locator(".math:not(:has(mjx-container)), mjx-merror").count() == 0
    assert "$" not in "".join(page.locator("article p").all_inner_texts())
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    for picture in page.locator("article img").all():
        assert picture.evaluate("(image) => image.naturalWidth") > 0
        assert " " in picture.get_attribute("alt")
    if path.startswith("notebooks"):
        assert page.locator("details:not([open]) > summary", has_text="Hint").count() >= 3
        assert page.locator(".cell:has-text('pt.explore.') img").count() >= 1


def test_search_finds_a_lesson(page):
    page.goto((SITE / "search.html").as_uri() + "?q=dendrogram")
    expect(page.locator("#search-results")).to_contain_text("Two family trees")


def test_no_problem_set_is_on_the_site():
    built = {path.relative_to(SITE).as_posix() for path in SITE.glob("*/*.html")}
    assert {path for path in built if not path.startswith("_")} == set(PAGES)
    assert not list(SITE.rglob("*.ipynb"))
