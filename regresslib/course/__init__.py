"""The `regresslib` command, and the tools that build the course."""
