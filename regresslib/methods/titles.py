"""The titles of the methods' results. Kept here, their translation stays out of the methods."""

from ..display import number
from ..words import N_, _

LASSO, STAGEWISE = N_("Lasso"), N_("Stagewise")  # for progress bars


def least_squares() -> str:
    return _("Least squares")


def ridge(lam: float | None = None) -> str:
    return _("Ridge trace") if lam is None else _("Ridge, λ = {lam}").format(lam=number(lam))


def lasso(lam: float | None = None) -> str:
    return _("Lasso path") if lam is None else _("Lasso, λ = {lam}").format(lam=number(lam))


def elastic_net(lam: float, mix: float) -> str:
    return _("Elastic net, λ = {lam}, mix {mix}").format(lam=number(lam), mix=number(mix))


def pcr(count: int) -> str:
    return _("Principal components regression, {count} kept").format(count=count)


def stagewise(eps: float) -> str:
    return _("Forward stagewise, ε = {eps}").format(eps=number(eps))
