"""Standard errors, intervals and influence for least squares (lessons 11 and 12)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from .. import checks
from ..checks import Array
from ..display import Table, listing, number, sentences
from ..numerics.centring import Problem, centre
from ..numerics.triangle import (
    NoInference,
    Triangle,
    factor,
    leave_each_out,
    orthonormal,
    own_constant,
)
from ..results import Fit, labels
from ..words import _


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

    From scratch, as in the lesson:

    >>> from scipy import stats
    >>> def intervals(X, y, level=0.95):
    ...     w = np.linalg.solve(X.T @ X, X.T @ y)
    ...     r = y - X @ w
    ...     df = X.shape[0] - X.shape[1]  # degrees of freedom
    ...     variance = np.sum(r**2) / df  # of the noise
    ...     se = np.sqrt(variance * np.diag(np.linalg.inv(X.T @ X)))
    ...     c = stats.t.ppf((1 + level) / 2, df)
    ...     return w, se, w - c * se, w + c * se
    >>> import regresslib as rl
    >>> data = rl.datasets.load("prostate")
    >>> fit, X = rl.infer(data.X, data.y), np.column_stack([np.ones(97), data.X])
    >>> np.allclose(np.array(intervals(X, data.y))[:, 1:], [fit.coef, fit.se, fit.low, fit.high])
    True
    """
    robust = checks.flag(robust, "robust", "True gives HC3 errors; statsmodels has other kinds.")
    level, data = checks.level(level), centre(X, y, intercept, weights=weights)
    X, y, weights = _rows(X, y, weights)
    used = slice(None) if weights.all() else weights > 0  # a row of weight 0 takes no part
    fit = _with_noise_left(data)  # X = QR; with G = R⁻¹, (XᵀX)⁻¹ = GGᵀ
    variance = fit.r @ fit.r / fit.df  # σ², for a row of average weight

    leverage, studentized, cooks = np.zeros((3, len(y)))
    leverage[used], miss, studentized[used] = leave_each_out(data, fit, X[used], y[used])
    cooks[used] = miss**2 * leverage[used] / variance / (fit.rank + intercept)

    root = fit.G * np.sqrt(variance)  # the covariance of the estimates is root @ rootᵀ
    if robust:
        if np.isnan(miss).any():
            raise _no_sandwich(cooks)
        filling = orthonormal(data, fit) * miss[:, None]  # each row's own miss in place of σ
        root = fit.G @ np.transpose(np.linalg.qr(filling, mode="r"))

    told = _described(data, fit, root, (X, y, weights))
    told |= {"leverage": leverage, "studentized": studentized, "cooks": cooks}
    return Inference(**told, root=root, level=level, robust=robust)


def _described(
    data: Problem, fit: Triangle, root: Array, rows: tuple[Array, Array, Array]
) -> dict[str, Any]:
    """The fitted line and its residuals, in the data's own units."""
    (X, y, weights), rss = rows, fit.r @ fit.r
    line = data.fit(fit.w, fit.rank, _("Least squares"))
    residuals = fit.r / np.sqrt(data.weights) if weights.all() else y - line.predict(X)
    return dict(
        **vars(line),
        **_against_no_features(data, fit, root, rows),
        x_mean=data.x_mean,
        constant=data.length == 0,
        sigma=float(np.sqrt(rss / fit.df * weights[weights > 0].mean())),
        df=fit.df,
        durbin_watson=float(np.sum(np.diff(fit.r) ** 2) / rss),
        fitted=y - residuals,
        residuals=residuals,
        weights=weights,
    )


def _rows(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None) -> tuple[Array, Array, Array]:
    X = checks.matrix(X)
    weights = np.ones(len(X)) if weights is None else checks.vector(weights, len(X), "weights")
    return X, checks.vector(y, len(X)), weights.copy()


def _with_noise_left(data: Problem) -> Triangle:
    """The fit, if it has features and leaves residuals by which to measure the noise."""
    names = [repr(name) for name in labels(data.names, len(data.length))]
    n, p = len(data.y), np.count_nonzero(data.length)
    if n <= p + data.intercept:
        cause = (
            _(
                "{n} row(s) leave no degrees of freedom to measure the noise by, after fitting the "
                "intercept and {p} feature(s): {features}."
            )
            if data.intercept
            else _(
                "{n} row(s) leave no degrees of freedom to measure the noise by, after fitting {p} "
                "feature(s): {features}."
            )
        ).format(n=n, p=len(names), features=listing(names, 8))
        way = _(
            "That takes at least {count} rows. Get more rows, or choose fewer features beforehand."
        ).format(count=p + data.intercept + 1)
        raise NoInference(sentences(cause, way))
    if p == 0:
        why = _("Every feature is constant: {features}. Add one that varies.")
        raise NoInference(why.format(features=listing(names, 8)))
    if (fit := factor(data)).exact:
        shares = np.abs(fit.w) * data.length
        parts = [names[j] for j in np.flatnonzero(shares > 1e-8 * np.linalg.norm(data.y))]
        cause = _("y is constant. Choose a target that varies.")
        if parts and np.linalg.norm(data.y) > data.y_noise:
            cause = _("y can be calculated from {features}. Drop what gives it away.").format(
                features=listing(parts, 8)
            )
        why = _("The fit is exact, which leaves no noise to measure: {cause}")
        raise NoInference(why.format(cause=cause))
    return fit


def _against_no_features(
    data: Problem, fit: Triangle, root: Array, rows: tuple[Array, Array, Array]
) -> dict[str, Any]:
    """R², F and VIF. They are measured from the means if the model holds a constant in any form."""
    X, y, weights = rows
    kept, centred, c = data.length > 0, data, np.zeros_like(fit.w)
    if not data.intercept:
        centred = centre(X, y, weights=weights)
        c = own_constant(data, centred)
    base, tested = (centred, fit.rank - 1) if c.any() else (data, fit.rank)

    # In units of its own uncertainty w is z, and F is the mean square of z, less any part along c.
    length = data.length[kept, None]
    z, along = np.linalg.lstsq(root[1:][kept] * length, np.c_[fit.w, c][kept] * length, 0)[0].T
    if c.any():
        z = z - along * (along @ z) / (along @ along)
    f = float(z @ z / tested) if tested else np.nan
    return {
        "r2": float(1 - fit.r @ fit.r / (base.y @ base.y)),
        "f": f,
        "f_p": float(special.fdtrc(tested, fit.df, f)),
        "vif": np.where(kept & (c == 0), np.sum(fit.G[1:] ** 2, axis=1) * base.length**2, np.nan),
    }


def _no_sandwich(cooks: Array) -> NoInference:
    return NoInference(sentences(_("Robust standard errors divide by 1 − leverage."), _lone(cooks)))


def _lone(cooks: Array) -> str:
    rows = listing(np.flatnonzero(np.isnan(cooks)), 8)
    return _(
        "Leverage is 1 at row index {rows}: such a row settles a coefficient alone, and nothing "
        "checks it. If it is the only one of its category, merge that with another."
    ).format(rows=rows)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Inference(Fit):
    """A least-squares fit with its uncertainty. It shows as a table of coefficients."""

    root: Array  # root @ rootᵀ is the covariance of the fit at `x_mean`, and then of `coef`
    x_mean: Array
    constant: NDArray[np.bool_]  # such a feature has coefficient 0, and NaN for all else
    sigma: float  # the noise's standard deviation, in a row of weight 1
    df: int
    r2: float
    f: float  # tests that every coefficient but the intercept is zero
    f_p: float
    durbin_watson: float  # about 2(1 − the correlation of each residual with the next)
    vif: Array
    fitted: Array
    residuals: Array
    leverage: Array
    studentized: Array  # each residual over its standard error, with σ from the other rows
    cooks: Array
    weights: Array
    level: float
    robust: bool

    @property
    def se(self) -> Array:
        return np.where(self.constant, np.nan, np.linalg.norm(self.root[1:], axis=1))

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
    def multiplier(self) -> float:
        """How many standard errors an interval reaches to each side: a quantile of t."""
        return float(special.stdtrit(self.df, (1 + self.level) / 2))

    @property
    def low(self) -> Array:
        return self.coef - self.multiplier * self.se

    @property
    def high(self) -> Array:
        return self.coef + self.multiplier * self.se

    def interval(
        self, X: ArrayLike, kind: str = "mean", *, weights: ArrayLike | None = None
    ) -> tuple[Array, Array]:
        """(low, high) for the "mean" of y at each row of X, or for the y of a "new" such row.

        A new row's noise has variance σ² / weight. A weighted or robust fit needs its `weights`.
        """
        checks.choice(kind, "kind", ("mean", "new"))
        checks.same_order(X=X, weights=weights)
        X = checks.new_rows(X, len(self.coef), self.names)
        unseen = self.constant & ~np.isclose(X, self.x_mean, rtol=1e-12, atol=0).all(axis=0)
        if unseen.any():
            why = _(
                "{features} never varied in the fitted rows, which therefore say nothing of "
                "another value. To assume that it has no effect, fit without it."
            )
            raise NoInference(why.format(features=self._named(unseen)))
        variance = np.sum((self.root[0] + (X - self.x_mean) @ self.root[1:]) ** 2, axis=1)
        if kind == "new":
            variance += self.sigma**2 / self._new_weights(weights, len(X))
        middle, reach = self.predict(X), self.multiplier * np.sqrt(variance)
        return middle - reach, middle + reach

    def _new_weights(self, weights: ArrayLike | None, rows: int) -> Array | float:
        if weights is not None:
            return checks.grid(checks.vector(weights, rows, "weights"), "weights", zero=False)
        if self.weighted and not np.isin(self.weights, (0, 1)).all():
            raise ValueError(
                "The fit was weighted, so a new row's noise depends on its weight. Pass "
                "weights= for the new rows, worked out as those of the fit were."
            )
        if self.robust:
            raise ValueError(
                "robust=True allows each row its own noise, so it cannot say how noisy a new row "
                "is. Model the noise, with weights= in infer and here, or by fitting log y. If it "
                "is the same in every row, leave out robust=True, or pass weights= of all ones."
            )
        return 1.0

    def _named(self, chosen: NDArray[np.bool_]) -> str:
        return listing(repr(self.features[j]) for j in np.flatnonzero(chosen))

    def _row(self, name: str, w: float, se: float, vif: float) -> list[object]:
        if np.isnan(se):
            return [name, w, *[""] * 6]
        p, reach = 2 * special.stdtr(self.df, -abs(w / se)), self.multiplier * se
        inflation = "" if np.isnan(vif) else number(vif, 3)
        return [name, w, se, f"{w / se:z.2f}", _p(p), w - reach, w + reach, inflation]

    def table(self) -> Table:
        rows = list(map(self._row, self.features, self.coef, self.se, self.vif))
        if self.root[0].any():
            rows.insert(0, self._row(_("intercept"), self.intercept, self.intercept_se, np.nan))
        title = _("Least squares, with {percent:g}% intervals")
        if self.robust:
            title = _("Least squares, with {percent:g}% intervals, robust (HC3)")
        notes = [
            _("σ {sigma} on {df} degrees of freedom; R² {r2:z.3f}; F {f}, p {p}.").format(
                sigma=number(self.sigma), df=self.df, r2=self.r2, f=number(self.f), p=_p(self.f_p)
            ),
            _(
                "Durbin–Watson {value:.2f} (near 2 if neighbouring rows' residuals are unrelated, "
                "near 0 if they go together)."
            ).format(value=self.durbin_watson),
        ]
        if self.constant.any():
            note = _("Left out for never varying: {features}.")
            notes.append(note.format(features=self._named(self.constant)))
        if np.isnan(self.cooks).any():
            notes.append(_lone(self.cooks))
        header = ["", _("coefficient"), _("SE"), "t", "p", _("low"), _("high"), _("VIF")]
        return Table(header, rows, title.format(percent=100 * self.level), notes)


def _p(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"
