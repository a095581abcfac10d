"""A real `wartable serve` on loopback: under many live games, and with many stored."""
