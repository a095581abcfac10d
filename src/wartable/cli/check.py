def check() -> None:
    """List every fault of a pack."""
