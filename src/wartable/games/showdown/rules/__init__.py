"""Showdown's rules, a file for each chapter. `sequence.act` is the way in."""
