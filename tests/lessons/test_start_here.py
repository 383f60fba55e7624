"""The claims of "Start here"."""
