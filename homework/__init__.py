"""The assignments, with their answers. `regresslib homework` reads them from the project's folder.

They are outside the package so that no wheel, download or marking kernel holds them.
"""
