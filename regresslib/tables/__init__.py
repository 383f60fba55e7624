"""Read the tables that people really have: file → cells → header and body → columns → Dataset."""

from .reader import read_table

__all__ = ["read_table"]
