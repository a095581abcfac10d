"""Geography in, hex map out."""
