"""The site in two languages, and Chinese text in JupyterLab."""

import re
import zipfile
from contextlib import contextmanager

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from regresslib.course import cli
from regresslib.course.lessons import Course
from regresslib.course.site import download

from .. import browsing
from ..fetch import needs_axe, needs_pyodide
from .answering import form, served, verdict
from .reading import CUT_OFF, PHONE, violations

pytestmark = pytest.mark.xdist_group("twins")
ENGLISH, CHINESE = Course(), Course().translated("zh")
START = "00-start-here"
CODING = "import regresslib as rl\n\n\ndef standardise(X):\n    return ...\n\n\n"
CODING += 'rl.exercise("standardise").check(standardise)'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Lesson 00 in both languages, with a coding exercise and a slide added."""
    home = tmp_path_factory.mktemp("twins")
    for course, folder in [(ENGLISH, home / "lessons"), (CHINESE, home / "lessons/zh")]:
        book = nbformat.read(course.folder / f"{START}.ipynb", 4)
        book.cells += [new_code_cell(CODING), new_markdown_cell("<!-- slide: 1 -->")]
        folder.mkdir()
        nbformat.write(book, folder / f"{START}.ipynb")
    options = ["--lessons", str(home / "lessons"), "--language", "en,zh", "--offline"]
    assert cli.main(["site", str(home / "site"), *options]) == 0
    return home / "site"


@contextmanager
def on_the_web(browser, site, name):
    with served(site) as host, browser.new_context(viewport=browsing.SCREEN) as context:
        page = context.new_page()
        page.goto(host + name)
        yield page


@needs_pyodide
def test_each_page_has_its_language_and_leads_to_its_twin(browser, site):
    names = [path.relative_to(site / "zh").as_posix() for path in site.glob("zh/**/*.html")]
    assert len(names) == 5
    for name in names:
        for one, other, code in [(name, f"zh/{name}", "en"), (f"zh/{name}", name, "zh")]:
            html = (site / one).read_text("utf-8")
            (link,) = re.findall(r'class="twin" href="(.*?)"', html)
            assert f'<html lang="{code}">' in html
            assert (site / one).parent.joinpath(link).resolve() == (site / other).resolve()


@needs_pyodide
def test_answers_are_shared_and_verdicts_are_in_the_pages_language(browser, site):
    with on_the_web(browser, site, f"{START}.html") as page:
        form(page, "choose-a-curve").get_by_role("radio", name="A", exact=True).check()
        form(page, "standardise").locator("textarea").fill(
            "def standardise(X):\n    return (X - X.mean(axis=0)) / X.var(axis=0)"
        )
        page.get_by_role("link", name="中文").click()
        for name, said in [("choose-a-curve", "还不对。"), ("standardise", "还不对。.*方差")]:
            form(page, name).get_by_role("button", name="检查", exact=True).click()
            message = verdict(form(page, name))
            assert re.match(said, message) and not re.search("[a-z]{3} [a-z]{3}", message), message


@needs_pyodide
@needs_axe
def test_search_terms_and_a_phone_in_chinese(browser, site):
    with on_the_web(browser, site, f"zh/{START}.html") as page:
        page.set_viewport_size(PHONE)
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        expect(page.locator("a.term").first).to_have_attribute("data-name", "欠拟合")
        page.locator("#find").click()
        page.get_by_role("searchbox").fill("过拟合")
        expect(page.locator("#search li").first).to_contain_text("过拟合")


@needs_pyodide
@pytest.mark.parametrize("folder", ["", "zh/"])
def test_the_link_to_the_twin_fits_the_narrowest_phone(browser, site, folder):
    with on_the_web(browser, site, f"{folder}index.html") as page:
        page.set_viewport_size({"width": 320, "height": 600})
        assert page.evaluate(CUT_OFF, "html, header") == []


@needs_pyodide
def test_the_download_has_the_words_but_not_the_lessons_prose(browser, site):
    with zipfile.ZipFile(site / "zh" / f"{download.NAME}.zip") as archive:
        names = {name.partition("/")[2] for name in archive.namelist()}
        ridge = archive.read(f"{download.NAME}/notebooks/source/ridge/zh.po").decode()
    assert {f"regresslib/locale/{name}" for name in ["zh.po", "zh.otf", "OFL.txt"]} <= names
    assert "#. help" in ridge and "#. label" in ridge and "Notes:" not in ridge


@pytest.mark.parametrize(
    ("code", "options", "language"),
    [("1", ["--language", "zh"], "zh"), ('rl.language("zh")', [], "zh"), ("1", [], "en")],
)
def test_a_lecturers_chinese_course_gets_chinese_buttons(
    tmp_path, monkeypatch, code, options, language
):
    monkeypatch.setattr("regresslib.course.site.lesson.Lesson.run", lambda lesson, stop: lesson)
    monkeypatch.setattr(download, "library", dict)
    cells = [new_markdown_cell("# 房租"), new_code_cell(code)]
    nbformat.write(new_notebook(cells=cells), tmp_path / "01-房租.ipynb")
    cli.main(["site", str(tmp_path / "site"), "--lessons", str(tmp_path), *options])
    page = (tmp_path / "site" / "01-房租.html").read_text("utf-8")
    assert f'lang="{language}"' in page and ("运行代码" in page) is (language == "zh")


RENDER = """async (texts) => {
    const {rendermime} = jupyterapp.shell.currentWidget.content, found = [];
    for (const text of texts) {
        const renderer = rendermime.createRenderer("text/markdown");
        await renderer.renderModel(rendermime.createModel({data: {"text/markdown": text}}));
        renderer.node.querySelectorAll("code").forEach((code) => code.remove());
        const shown = renderer.node.textContent.replace(/\\$\\$[^$]+\\$\\$|\\$[^$]+\\$/g, "");
        found.push(...shown.match(/.{0,20}[*$].{0,20}/g) ?? []);
    }
    return found;
}"""


def test_jupyterlab_renders_the_emphasis_and_finds_the_formulas(lab):
    cells = [cell for path in CHINESE.lessons for cell in nbformat.read(path, 4).cells]
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    with browsing.tab(lab.page, f"{START}.ipynb"):
        assert lab.page.evaluate(RENDER, ["**注意。**学完"]) != []
        assert lab.page.evaluate(RENDER, texts) == []
