"""What the tests know of each lesson's exercises, a module for each.

SECOND maps every exercise to a right answer that is written differently: a function of the same
arguments or, where the answer is a value, a function that works it out from no arguments.
EQUIVALENT maps a mutant of a solution that does not change the mathematics to the reason why.
"""

from importlib import import_module
from pkgutil import iter_modules

MODULES = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
SECOND = {name: answer for module in MODULES for name, answer in module.SECOND.items()}
EQUIVALENT = {
    name: reasons
    for module in MODULES
    for name, reasons in getattr(module, "EQUIVALENT", {}).items()
}
