def print_out() -> None:
    raise NotImplementedError
