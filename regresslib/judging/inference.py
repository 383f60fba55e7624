"""Standard errors, intervals and influence for least squares (lessons 11 and 12)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from .. import checks
from ..checks import Array, Names
from ..display import Table, number
from ..numerics.centring import Problem, centre
from ..numerics.triangle import NoInference, factor, leave_each_out, listing
from ..results import Result, labels


def infer(
    X: ArrayLike,
    y: ArrayLike,
    *,
    intercept: bool = True,
    weights: ArrayLike | None = None,
    level: float = 0.95,
    robust: bool = False,
) -> "Inference":
    """Least squares, with how sure it is: Var(ŵ) = σ²(XᵀX)⁻¹, or HC3's sandwich if `robust`.

    >>> infer([0, 1, 2, 3], [0, 2, 1, 3]).se.round(4).tolist()
    [0.4243]
    """
    level, data = checks.level(level), centre(X, y, intercept, weights=weights)
    X, y, weights = _rows(X, y, weights)
    used = slice(None) if weights.all() else weights > 0  # a row of weight 0 takes no part
    unit = weights[used].mean()  # `centre` made the weights average 1
    df = _degrees_of_freedom(data)
    fit = factor(data)  # X = QR; with G = R⁻¹, (XᵀX)⁻¹ = GGᵀ
    if fit.exact:
        raise NoInference(
            "The fit is exact, so no residual is left to measure the noise by. Is y constant, or "
            "computed from the features? Drop a feature that gives it away."
        )
    rss = fit.r @ fit.r
    variance = rss / df  # σ²

    ones, Q = fit.G[0, 0] * np.sqrt(weights[used] / unit), data.X @ fit.G[1:, 1:]
    h = ones**2 + np.einsum("ij,ij->i", Q, Q)  # the diagonal of the hat matrix QQᵀ
    slack, miss, others = leave_each_out(data, fit, h, (X[used], y[used], weights[used] / unit))
    leverage, studentized, cooks = np.zeros((3, len(y)))
    leverage[used] = np.where(slack < 0.5, 1 - slack, h)
    with np.errstate(divide="ignore", invalid="ignore"):
        studentized[used] = miss * np.sqrt(slack * (df - 1) / others) if df > 1 else np.nan
    cooks[used] = miss**2 * h / variance / (len(fit.w) + intercept)

    # The covariance of the estimates is root @ rootᵀ.
    root = fit.G * np.sqrt(variance)
    if robust:
        if not slack.all():
            raise NoInference(f"Robust standard errors divide by 1 − leverage. {_lone(cooks)}")
        filling = np.column_stack([ones, Q]) * miss[:, None]  # each row's own miss in place of σ
        root = fit.G @ np.transpose(np.linalg.qr(filling, mode="r"))
    w, b = fit.w, float(data.y_mean - data.x_mean @ fit.w)
    wald = np.linalg.lstsq(root[1:] * data.length[:, None], w * data.length, rcond=0)[0]
    residuals = fit.r / np.sqrt(weights / unit) if weights.all() else y - b - X @ w
    return Inference(
        coef=w, intercept=b, root=root, x_mean=data.x_mean, sigma=float(np.sqrt(variance * unit)),
        df=df, r2=float(1 - rss / (data.y @ data.y)), f=float(wald @ wald / len(w)),
        vif=np.sum(fit.G[1:] ** 2, axis=1) * data.length**2, fitted=y - residuals,
        residuals=residuals, leverage=leverage, studentized=studentized, cooks=cooks,
        weights=weights, level=level, robust=robust, names=data.names,
    )  # fmt: skip


def _rows(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None) -> tuple[Array, Array, Array]:
    X = checks.matrix(X)
    weights = np.ones(len(X)) if weights is None else checks.vector(weights, len(X), "weights")
    return X, checks.vector(y, len(X)), weights.copy()


def _degrees_of_freedom(data: Problem) -> int:
    n, p = data.X.shape
    if n <= p + data.intercept:
        raise NoInference(
            f"{n} row(s) leave no degrees of freedom to measure the noise by, after fitting "
            f"{'the intercept and ' * data.intercept}{p} feature(s): "
            f"{listing(list(map(repr, labels(data.names, p))))}. That takes at least "
            f"{p + data.intercept + 1} rows. Get more rows, or choose fewer features beforehand."
        )
    return n - p - data.intercept


def _lone(cooks: Array) -> str:
    rows = listing([str(i) for i in np.flatnonzero(np.isnan(cooks))])
    return (
        f"Leverage is 1 at row index {rows}: such a row settles a coefficient alone, and nothing "
        "checks it. If it is the only one of its category, merge that with another."
    )


@dataclass(frozen=True, repr=False, eq=False)
class Inference(Result):
    """A least-squares fit with its uncertainty. It shows as a table of coefficients."""

    coef: Array
    intercept: float
    root: Array  # root @ rootᵀ is the covariance of the fit at `x_mean`, and then of `coef`
    x_mean: Array
    sigma: float  # the noise's standard deviation, in a row of weight 1
    df: int
    r2: float
    f: float  # tests that every coefficient but the intercept is zero
    vif: Array
    fitted: Array
    residuals: Array
    leverage: Array
    studentized: Array  # each residual over its standard error, with σ from the other rows
    cooks: Array
    weights: Array
    level: float
    robust: bool
    names: Names | None

    @property
    def features(self) -> Names:
        return labels(self.names, len(self.coef))

    @property
    def se(self) -> Array:
        return np.linalg.norm(self.root[1:], axis=1)

    @property
    def intercept_se(self) -> float:
        return float(np.linalg.norm(np.append(1, -self.x_mean) @ self.root))

    @property
    def t(self) -> Array:
        return self.coef / self.se

    @property
    def p(self) -> Array:
        return 2 * special.stdtr(self.df, -np.abs(self.t))

    @property
    def f_p(self) -> float:
        """The p-value of `f`."""
        return float(special.fdtrc(len(self.coef), self.df, self.f))

    @property
    def multiplier(self) -> float:
        """How many standard errors an interval reaches to each side: a quantile of t."""
        return float(special.stdtrit(self.df, (1 + self.level) / 2))

    @property
    def low(self) -> Array:
        return self.coef - self.multiplier * self.se

    @property
    def high(self) -> Array:
        return self.coef + self.multiplier * self.se

    def predict(self, X: ArrayLike) -> Array:
        return checks.new_rows(X, len(self.coef), self.names) @ self.coef + self.intercept

    def interval(
        self, X: ArrayLike, kind: str = "mean", *, weights: ArrayLike | None = None
    ) -> tuple[Array, Array]:
        """(low, high) for the "mean" of y at each row of X, or for the y of a "new" such row.

        A new row's noise has variance σ² / weight, with weight 1 unless `weights` are given.
        """
        if kind not in ("mean", "new"):
            raise ValueError(f"kind must be 'mean' or 'new', but got {kind!r}.")
        checks.same_order(X=X, weights=weights)
        X = checks.new_rows(X, len(self.coef), self.names)
        variance = np.sum((self.root[0] + (X - self.x_mean) @ self.root[1:]) ** 2, axis=1)
        if kind == "new":
            weights = (
                np.ones(len(X)) if weights is None else checks.vector(weights, len(X), "weights")
            )
            variance += self.sigma**2 / checks.grid(weights, "weights", zero=False)
        middle, reach = self.predict(X), self.multiplier * np.sqrt(variance)
        return middle - reach, middle + reach

    def table(self) -> Table:
        rows = []
        first = [("intercept", self.intercept, self.intercept_se, "")] * bool(self.root[0].any())
        for name, w, se, vif in [
            *first,
            *zip(self.features, self.coef, self.se, self.vif, strict=True),
        ]:
            p, reach = 2 * special.stdtr(self.df, -abs(w / se)), self.multiplier * se
            rows.append(
                [name, w, se, f"{w / se:z.2f}", _p(p), w - reach, w + reach, number(vif, 3)]
            )
        level = f"{100 * self.level:g}%"
        title = f"Least squares, with {level} intervals" + ", robust (HC3)" * self.robust
        notes = [
            f"σ {number(self.sigma)} on {self.df} degrees of freedom; R² {self.r2:z.3f}; "
            f"F {number(self.f)}, p {_p(self.f_p)}."
        ]
        notes += [_lone(self.cooks)] * bool(np.isnan(self.cooks).any())
        return Table(["", "coefficient", "SE", "t", "p", "low", "high", "VIF"], rows, title, notes)


def _p(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"
