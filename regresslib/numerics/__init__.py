"""What keeps the methods right on awkward data, and quick on large data."""
