"""The rules, a file to a chapter."""
