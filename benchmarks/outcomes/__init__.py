"""What the benchmarks note of a played game, with a module for each title."""
