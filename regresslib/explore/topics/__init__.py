"""The explorers that the lessons use."""
