"""The rules of 18DE."""
