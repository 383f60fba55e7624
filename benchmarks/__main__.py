"""Run the benchmarks that are named, or all of them, and print Markdown tables."""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version

PARTS = ["races", "growth", "large", "tables", "sliders", "exercises"]

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"Choose from: {', '.join(PARTS)}.")
    packages = ["numpy", "scipy", "pandas", "scikit-learn", "statsmodels", "jupyterlab"]
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()};")
    print(", ".join(f"{name} {version(name)}" for name in packages))
    for part in sys.argv[1:] or PARTS:
        print()
        import_module(f"benchmarks.{part}").main()
