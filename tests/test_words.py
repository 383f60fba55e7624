"""In a made-up language that has no Latin letters, the library shows no English."""

import re
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir
from matplotlib.text import Text
from sklearn.model_selection import KFold

import regresslib as rl
from regresslib import explore, plots, words
from regresslib.display import Table, listing, sentences
from regresslib.explore.widget import live
from regresslib.judging.folds import folds_for
from regresslib.numerics.iterative import ridge_steps
from regresslib.numerics.triangle import NoInference
from regresslib.plots.canvas import COLOURS, OTHERS, colour_of

CYRILLIC = {ord("a") + i: 0x430 + i for i in range(26)}
CYRILLIC |= {ord("A") + i: 0x410 + i for i in range(26)}
# The names of solvers and of a splitter, a file's encoding, an option, and how a repr begins.
CODE = r"lsqr|KFold|(?i:cp1252|windows-1252)|keep|categories|^Figure|^Explorer"

rng = np.random.default_rng(0)
X = rng.normal(size=(30, 3))
y = X @ [2, -1, 0] + rng.normal(size=30)
DATA = rl.datasets.Dataset(X, y, ("a", "b", "c"), "y", "d")
LINE = replace(DATA, X=X[:, :1], features=("a",))
TIED = replace(DATA, ids={"i": np.arange(30) // 2}, dates={"t": np.r_[np.nan, 1:30]})
FRAME = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "g": list("pq") * 15, "y": y})
LONE = np.c_[X, np.arange(30) == 0, np.ones(30)]


def disguised(message):
    return re.sub(r"({.*?})|[^{]+", lambda part: part[1] or part[0].translate(CYRILLIC), message)


def write(folder, code, translations):
    catalogue = Catalog()
    for message, translation in translations.items():
        catalogue.add(message, translation)
    with (folder / f"{code}.po").open("wb") as file:
        pofile.write_po(file, catalogue)


@pytest.fixture(scope="module")
def locale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    found = [message for _, _, message, *_ in extract_from_dir(Path(rl.__file__).parent)]
    made_up = {m: disguised(m) if isinstance(m, str) else tuple(map(disguised, m)) for m in found}
    write(folder, "xx", made_up)
    names = {"ridge": "岭回归", "lasso": "Lasso", "least squares": "最小二乘", "test": "测试"}
    names |= {"data": "数据", "training": "数据内", "bias²": "偏差²"}
    write(folder, "yy", names | {", ": "、", "{sentence} {next}": "{sentence}{next}"})
    return folder


@pytest.fixture
def speak(locale, monkeypatch):
    monkeypatch.setattr(words, "LOCALE", locale)
    monkeypatch.setattr(words, "_chosen", "en")  # so that it is put back
    return rl.language


def shown(thing):
    texts = [thing if isinstance(thing, str) else repr(thing)]
    if hasattr(thing, "figure"):
        texts += [text.get_text() for text in thing.figure.findobj(Text)]
    if isinstance(thing, explore.Explorer):
        texts += [thing.frame(i).text for i in (0, len(thing.controls[0].positions) - 1)]
    return "\n".join(texts)


def english(text):
    return re.findall(r"[A-Za-z]{2,}", re.sub(rf"{CODE}|\$.*\$", "", text))


def refusal(function, *args, kind=NoInference, **options):
    with pytest.raises(kind) as caught:
        function(*args, **options)
    return str(caught.value)


def stopped_early():
    with warnings.catch_warnings(action="ignore"):
        return rl.ridge(X, y, 1, solver="lsqr", max_iter=1)


def screen():
    widget = live(explore.ridge_trace(DATA)).children[-1]
    return widget.waiting + widget.typing + widget.alt


SAMPLE = {
    "data": lambda: [DATA, LINE, DATA.head()],
    "long tables": lambda: [
        Table([""] * p, [[0] * p] * n) for n, p in [(30, 2), (2, 20), (30, 20)]
    ],
    "fits": lambda: [
        rl.ols(X[:, [0, 0]], y),
        rl.ridge(X, y, 1),
        rl.lasso(X, y, 1),
        stopped_early(),
    ],
    "other fits": lambda: [rl.elastic_net(X, y, 1, 0.5), rl.pcr(X, y, 2)],
    "paths": lambda: [rl.ridge_path(X, y), rl.lasso_path(X, y), rl.stagewise(X, y, 0.1, 5)],
    "steps": lambda: [ridge_steps(X, y, 1, "lsqr", 2)],
    "ridge_cv": lambda: [rl.ridge_cv(X, y, [1e3, 1e4], folds=f) for f in ("loo", "gcv", 3)],
    "other cv": lambda: [rl.lasso_cv(X, y, [0, 0.1]), rl.lwlr_cv(X, y, [1, 2])],
    "folds": lambda: [folds_for(TIED, f) for f in (3, KFold(3), np.arange(30) % 3)],
    "groups": lambda: [folds_for(DATA, 3, groups=np.arange(30) // 2), folds_for(DATA)],
    "infer": lambda: [rl.infer(LONE, y), rl.infer(X, y, robust=True)],
    "no inference": lambda: [
        refusal(rl.infer, X[:3], y[:3]),
        refusal(rl.infer, X[:, [0, 0]], y),
        refusal(rl.infer, X, X[:, 0]),
        refusal(rl.infer, LONE, y, robust=True),
    ],
    "bootstrap": lambda: [rl.bootstrap(rl.ols, X, y, samples=3)],
    "bias and variance": lambda: [rl.bias_variance(lambda y: y, y, 1, samples=2)],
    "compare": lambda: [scores := rl.compare(DATA, folds=2), plots.comparison(scores)],
    "still": lambda: [plots.projection(), plots.svd(np.eye(2)), plots.overview(DATA)],
    "curves": lambda: [
        plots.fits(LINE, [0, 1], {"k": [0, 1]}, alt="", trend=(0, 1)),
        plots.scatters({"k": (y, y)}, line=(0, 1), alt="", ring=0),
        plots.weights(LINE, {"k": y}, alt=""),
    ],
    "traces": lambda: [
        plots.trace(walk := rl.stagewise(X, y, 0.1, 5)),
        plots.overlay(walk, rl.lasso_path(X, y), alt=""),
    ],
    "diagnostics": lambda: [plots.diagnostics(rl.infer(LONE, y))],
    "effect": lambda: [plots.effect(smf.ols("y ~ a + b + g", FRAME).fit(), "a", by="g")],
    "ridge_trace": lambda: [explore.ridge_trace(DATA)],
    "lasso_path": lambda: [explore.lasso_path(DATA)],
    "stagewise": lambda: [explore.stagewise(DATA)],
    "local_fit": lambda: [explore.local_fit(LINE)],
    "validation": lambda: [explore.validation_curve(TIED, "lasso", folds=3)],
    "held out": lambda: [explore.validation_curve(DATA, "lwlr")],
    "screen": lambda: [screen()],
}


@pytest.mark.parametrize("name", SAMPLE)
def test_no_english_is_shown(speak, name):
    speak("xx")
    for thing in SAMPLE[name]():
        text = shown(thing)
        assert re.search("[а-я]", text, re.IGNORECASE) and english(text) == []


def messy(folder):
    rows = [
        f"{i},2024-01-{i + 1:02},{'pPq'[i % 3]},{i * i % 7}%,5,{'' if i else 1},"
        f"{-999 if i < 2 else i % 5},{'x' if i == 5 else i * i % 11},{i % 2}"
        for i in range(24)
    ]
    path = folder / "d.csv"
    path.write_text("\n".join(["T", "编号,t,g,a,b,c,e,e,y", *rows]), encoding="utf-8")
    return path


def test_a_table_is_read_alike_and_its_doubts_come_first(speak, tmp_path):
    before = rl.read_table(messy(tmp_path))
    speak("xx")
    after = rl.read_table(messy(tmp_path))
    assert np.array_equal(after.X, before.X) and after.features == before.features
    assert (list(after.ids), list(after.dates)) == (["编号"], ["t"])
    doubts = [note.startswith(disguised("Check")) for note in after.notes]
    assert doubts == [note.startswith("Check") for note in before.notes]
    assert doubts[:3] == [True, True, False] and len(doubts) > 10
    assert set(english(repr(after))) == {"column"}  # in the name that the second e was given
    assert english(refusal(after.encode, {"z": 1}, kind=ValueError)) == ["column"]


@pytest.mark.parametrize("name", COLOURS)
def test_a_name_keeps_its_colour(speak, name):
    speak("xx")
    assert colour_of(f"{words._(name)}, λ = 1") == colour_of(f"{name}, λ = 1") == COLOURS[name]


def test_colours_are_found_between_chinese_characters(speak):
    speak("yy")
    assert colour_of("用岭回归拟合") == COLOURS["ridge"]
    assert colour_of("用Lasso拟合") == COLOURS["lasso"]
    assert colour_of("k折测试误差") == COLOURS["test"]
    assert colour_of("最小二乘与岭回归") == COLOURS["least squares"]  # the first
    assert colour_of("数据内的误差") == COLOURS["training"]  # the longest
    assert colour_of("bridges", 1) == OTHERS[1]


def test_lists_and_sentences_are_joined_as_the_language_joins_them(speak):
    assert (listing("ab"), sentences("A.", "", "B."), sentences("")) == ("a, b", "A. B.", "")
    speak("yy")
    assert (listing("ab"), sentences("甲。", "", "乙。")) == ("a、b", "甲。乙。")
