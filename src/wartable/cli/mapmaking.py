def make_map() -> None:
    raise NotImplementedError
