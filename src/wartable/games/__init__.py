"""The games. Each registers itself under the `wartable.games` entry point, and none imports another."""
