"""What the client does with a delta."""


def patched(snapshot, update):
    """The snapshot that a decoded reply or frame stands for. It changes neither argument."""
    if "patch" not in update:
        return update
    if update["base"] != snapshot["tag"]:
        raise ValueError("The delta is for another snapshot")
    for change in update["patch"]:
        snapshot = _applied(snapshot, change["path"].split("/")[1:], change)
    return snapshot


def _applied(node, steps, change):
    node = node.copy()
    key = int(steps[0]) if isinstance(node, list) else steps[0]
    if steps[1:]:
        node[key] = _applied(node[key], steps[1:], change)
    elif change["op"] == "remove":
        del node[key]
    elif change["op"] == "add":
        node.insert(key, change["value"])
    else:
        node[key] = change["value"]
    return node
