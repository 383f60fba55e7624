"""Races against peers: `python run.py bench`."""
