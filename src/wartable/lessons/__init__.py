"""Guided battles. Each folder here is a lesson: see docs/lessons.md."""
