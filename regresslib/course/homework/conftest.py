"""The search for doctests imports every module, and these need the optional nbgrader."""

collect_ignore = ["plugins.py", "running.py"]
