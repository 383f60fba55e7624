"""The search for doctests imports every module, and this one needs the optional nbgrader."""

collect_ignore = ["plugins.py"]
