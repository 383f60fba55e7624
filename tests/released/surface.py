"""Describe what a module offers, so that two releases can be compared."""

import inspect


def parameters(function):
    """Each parameter as [name, kind, default]."""
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def accepts(now, then):
    """Does a function with the parameters `now` take every call that `then` took?"""
    by_name = {name: [name, kind, default] for name, kind, default in now}
    ordered = [p for p in then if p[1] == "POSITIONAL_OR_KEYWORD"]
    old = {name for name, _, _ in then}
    return (
        [p[0] for p in now[: len(ordered)]] == [p[0] for p in ordered]
        and all(by_name.get(name, [0, 0])[1] == kind for name, kind, _ in then)
        and all(default in (None, by_name[name][2]) for name, _, default in then)
        and all(d is not None or "VAR" in kind for name, kind, d in now if name not in old)
    )
