"""The methods that the lessons teach, a file each. Their safeguards are in `numerics`."""
