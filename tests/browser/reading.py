"""A reader who opens a site from disk, with the network blocked, and what they must never meet."""

import re
from contextlib import contextmanager

from ..browsing import SCREEN
from ..fetch import AXE

PHONE = {"width": 390, "height": 740}
READY = (
    "'measured' in document.body.dataset && !document.querySelector('.explorer:not([data-ready])')"
)
ALL_TEXT = """() => {
    const body = document.body.cloneNode(true);
    body.querySelectorAll("pre, script, .keys").forEach((element) => element.remove());
    return body.textContent;
}"""
# MathJax gives sizes in ex, of which a line of text has about 2.5.
BAD_FORMULAS = """() => [...document.querySelectorAll(".math")].filter((formula) => {
    const pieces = [...formula.querySelectorAll("mjx-container > svg")];
    const height = Math.max(...pieces.map((svg) => parseFloat(svg.getAttribute("height"))));
    const most = formula.querySelector("mtable") ? 20 : formula.matches(".block") ? 9 : 4.6;
    return !(pieces.length && height < most) || formula.querySelector("[data-mjx-error]");
}).map((formula) => formula.textContent)"""
# Two frames let the page measure itself again.
CUT_OFF = """async (selector) => {
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll(selector)]
        .filter((box) => box.checkVisibility() && box.scrollWidth > box.clientWidth + 2)
        .map((box) => [box.textContent.trim(), getComputedStyle(box, "::before").content
            .replace("attr(data-cut)", box.dataset.cut)]); // Firefox does not fill it in
}"""
VIOLATIONS = """async () => {
    const {violations} = await axe.run({resultTypes: ["violations"], preload: false});
    return violations.map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 150)}`);
}"""


@contextmanager
def reading(browser, **options):
    """Yields the function that opens a page, once it has settled."""
    context, faults = browser.new_context(viewport=SCREEN, offline=True, **options), []
    context.on(
        "request",
        lambda r: r.url.startswith(("file:", "data:", "blob:", "about:")) or faults.append(r.url),
    )
    context.on("requestfailed", lambda request: faults.append(request.url))
    context.on("weberror", lambda error: faults.append(error.error))

    def visit(path):
        page = context.new_page()
        page.goto(path.as_uri())
        page.wait_for_function(READY)
        assert not re.search(r"\$|\\[a-zA-Z]{2}|@pause|<!--", page.evaluate(ALL_TEXT)), "raw marks"
        assert page.evaluate(BAD_FORMULAS) == []
        return page

    with context:
        yield visit
    assert faults == [], faults


def violations(page):
    """What axe-core finds in the page as it now is."""
    if not page.evaluate("Boolean(window.axe)"):
        page.add_script_tag(path=AXE)
    return page.evaluate(VIOLATIONS)
