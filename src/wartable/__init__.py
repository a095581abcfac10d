"""Wartable."""
