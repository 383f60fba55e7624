"""The claims of this lesson, and second answers to its exercises."""
