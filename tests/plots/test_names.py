"""Users' names in every picture that shows them: distinct, apart, inside, and in a font."""

import warnings
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager, rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

import regresslib as rl
from regresslib import explore, plots
from regresslib.plots import fonts
from regresslib.plots.canvas import WIDTH
from regresslib.plots.names import MARGIN, captions, labels, width

from ..test_frames import NEED_A_DATASET

# For each kind, the name in which a number is the only difference.
KINDS = {
    "middle": "Household income in wave {} of the survey, before tax and transfers",
    "start": "{} WWWW MMMM household income before tax and transfers",
    "end": "household_income_before_tax_and_transfers_{}",
    "markup": "_$\\x{}$ <b>\tin $\nor US$",
    "13 Chinese": "城镇居民家庭{}人均可支配收",
    "40 Chinese": "城镇居民家庭人均可支配收入按当年价格计算{}" + "不含转移支付的收入" * 2,
    "Cyrillic": "Среднедушевые денежные доходы {} населения в месяц, рублей",
    "Arabic": "متوسط دخل الأسرة السنوي {} قبل الضرائب والتحويلات",
    "Thai": "รายได้เฉลี่ยต่อเดือนของครัวเรือน{}ก่อนหักภาษีและเงินโอน",
    "Devanagari": "कर और हस्तांतरण से पहले {} परिवार की औसत मासिक आय",
}


def named(kinds, p, seed=1):
    names = [KINDS[kinds[j % len(kinds)]].format(j + 10) for j in range(p + 1)]
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(30, p)) + 2 * rng.normal(size=(30, 1))
    return rl.Dataset(X, X @ rng.normal(size=p) + rng.normal(size=30), tuple(names[1:]), names[0])


def some(data, value):
    return dict.fromkeys(data.features[:3], value)


PICTURES = {
    "plots.overview": plots.overview,
    "plots.trace": lambda d: plots.trace(rl.ridge_path(d.frame, d.y)),
    "plots.trace by step": lambda d: plots.trace(rl.stagewise(d.frame, d.y, 0.1, 50)),
    "plots.overlay": lambda d: plots.overlay(*[rl.lasso_path(d.frame, d.y)] * 2, alt=""),
    "plots.lines": lambda d: plots.lines(
        [0, 1], dict(zip(d.features, d.X[:2].T, strict=True)), ylabel=d.target, alt=""
    ),
    "plots.fits": lambda d: plots.fits(d, d.X[:, 0], some(d, d.y), alt=""),
    "plots.scatters": lambda d: plots.scatters(
        some(d, (d.y, d.y)), line=(0, 1), xlabel=d.target, ylabel=d.target, alt=""
    ),
    "plots.weights": lambda d: plots.weights(d, some(d, np.ones(30)), alt=""),
    "explore.ridge_trace": explore.ridge_trace,
    "explore.lasso_path": explore.lasso_path,
    "explore.stagewise": explore.stagewise,
    "explore.validation_curve": explore.validation_curve,
    "explore.local_fit": explore.local_fit,
}


def drawn_texts(figure):
    """Each text that is really drawn, with its box."""
    found, draw = {}, Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            found[text] = Text.get_window_extent(text, renderer)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", record)
        FigureCanvasAgg(figure).draw()
    return found


def faults(figure):
    boxes, page = drawn_texts(figure), figure.bbox.padded(0.5)
    wrong = [t for t, box in boxes.items() if not all(page.contains(*c) for c in box.corners())]
    wrong += [(a, b) for a, b in combinations(boxes, 2) if boxes[a].padded(-0.5).overlaps(boxes[b])]
    wrong += [ax for ax in figure.axes if ax.bbox.width < 0.15 * page.width]
    groups = [ax.texts for ax in figure.axes] + [ax.get_yticklabels() for ax in figure.axes]
    for group in [*groups, [ax.title for ax in figure.axes]]:
        words = [text.get_text() for text in group if text in boxes]
        wrong += [word for word in words if words.count(word) > 1]
    return wrong


def test_no_picture_of_a_dataset_is_left_out():
    assert set(NEED_A_DATASET) - {"compare", "folds_for"} <= set(PICTURES)


@pytest.mark.slow
@pytest.mark.filterwarnings("error", "ignore:No installed font")
@pytest.mark.parametrize("name", PICTURES)
@pytest.mark.parametrize(
    ("kinds", "p"), [(["40 Chinese"], 1), (["13 Chinese", "middle"], 8), (list(KINDS), 41)]
)
def test_labels_are_distinct_apart_and_inside(name, kinds, p):
    assert faults(PICTURES[name](named(kinds, p)).figure) == []


@pytest.mark.filterwarnings("ignore:No installed font")
def test_the_name_of_a_feature_that_leaves_stays_in_its_panel():
    figure = explore.lasso_path(named(["40 Chinese"], 4, seed=20)).figure
    (text,), panel = figure.axes[0].texts, figure.axes[0].bbox
    assert faults(figure) == []
    assert all(panel.contains(*corner) for corner in drawn_texts(figure)[text].corners())


@pytest.mark.filterwarnings("ignore:No installed font")
def test_the_caption_of_a_saved_explorer_fits_across_it():
    explorer = explore.lasso_path(named(["40 Chinese"], 1), start=1e9)
    assert width(repr(explorer).splitlines()[-1], 11) < 72 * WIDTH * 0.99
    assert "At zero" in repr(explorer)


def test_the_measure_sees_each_fault():
    for places, words in [([0, 0.01], "ab"), ([0, 9], "ab"), ([0, 0.5], "aa")]:
        figure, (ax,) = plots.panels()
        for x, word in zip(places, words, strict=True):
            ax.text(x, 0.5, word * 3, in_layout=False)
        assert faults(figure)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("fold", [False, True])
def test_a_cut_name_keeps_what_tells_it_from_the_others_even_those_not_shown(kind, fold):
    names = named([kind], 41).features
    for j, label in zip([0, 22], labels(names, [0, 22], fold=fold), strict=True):
        assert str(j + 11) in label.replace("\n", "")
        assert all(width(line.replace(r"\$", "$"), 12) <= MARGIN for line in label.split("\n"))


def test_short_names_are_whole_and_twins_are_numbered():
    assert labels(["_age", "a$b$", "x", "x"], range(4)) == ["_age", r"a\$b\$", "3: x", "4: x"]
    assert len(set(labels(["a" * n for n in range(60, 70)], range(10)))) == 10


def test_money_stays_text_and_a_callers_formula_stays_a_formula():
    money = ["$5 to $10", "US$/CA$", "pay ($) less tax ($)", "$_per_kg_$", "US$ or CA$"]
    assert captions(money, 300, 12) == [text.replace("$", r"\$") for text in money]
    kept = [r"$\lambda$", "area (m$^2$)", "$k$", r"\$a\$"]
    assert captions(kept, 300, 12) == kept


@pytest.fixture
def install(monkeypatch, tmp_path):
    """A computer with only matplotlib's own font, and a way to add one that has 张."""
    manager = font_manager.fontManager
    monkeypatch.setattr(manager, "ttflist", [f for f in manager.ttflist if f.name == "DejaVu Sans"])
    fonts._advise.cache_clear()

    def add(family, weight=400):
        font = FontBuilder(1000)
        font.setupGlyphOrder([".notdef", "zhang"])
        font.setupCharacterMap({ord("张"): "zhang"})
        font.setupGlyf({name: TTGlyphPen(None).glyph() for name in [".notdef", "zhang"]})
        font.setupHorizontalMetrics({".notdef": (500, 0), "zhang": (2000, 0)})
        font.setupHorizontalHeader(ascent=800, descent=-200)
        font.setupNameTable({"familyName": family, "styleName": "Regular"})
        font.setupOS2(usWeightClass=weight)
        font.setupPost()
        font.save(tmp_path / "new.ttf")
        manager.addfont(tmp_path / "new.ttf")

    yield add
    manager._findfont_cached.cache_clear()
    fonts._characters.cache_clear()


@pytest.mark.slow
def test_without_a_font_there_is_one_piece_of_advice(install):
    data = named(["13 Chinese", "Thai"], 2)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        explorer = explore.ridge_trace(data)
        explorer.still()
        figure = plots.overview(data).figure
        figure.savefig(BytesIO())
    (advice,) = caught
    assert "Install Noto Sans CJK" in str(advice.message) and advice.filename == __file__
    assert sorted(ax.get_xlabel()[:3] for ax in figure.axes) == ["1: ", "2: "]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("family", "weight"),
    [("WenQuanYi Zen Hei", 500), ("Microsoft YaHei", 400), ("Hiragino Sans GB", 300), ("Own", 400)],
)
def test_an_installed_font_draws_its_names_in_silence(install, caplog, family, weight):
    install(family, weight)
    with rc_context({"font.family": "Own"} if family == "Own" else {}):
        figure = plots.lines([0, 1], {"a": [0, 1]}, xlabel="张张", alt="").figure
    label = figure.axes[0].xaxis.label
    assert label.get_text() == "张张" and not caplog.records
    assert drawn_texts(figure)[label].width > 3 * 13 * figure.dpi / 72  # each is two ems wide
