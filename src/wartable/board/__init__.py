"""Hex grids, maps and reach. Knows no game."""
