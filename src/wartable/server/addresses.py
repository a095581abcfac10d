"""Mail and web addresses, read so narrowly that no other program can take one to mean something else."""

import re

MAX_ADDRESS = 500
LABEL = "[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
# No % or !, which some mail servers follow to another host, and no =, which can begin an encoded word.
MAILBOX = re.compile(rf"[a-z0-9_][a-z0-9_'+-]*(?:\.[a-z0-9_'+-]+)*@{LABEL}(?:\.{LABEL})+", re.ASCII | re.IGNORECASE)
URL = re.compile(
    rf"(https?)://({LABEL}(?:\.{LABEL})*|\[[0-9a-f:]{{2,39}}\])(?::([0-9]{{1,5}}))?(?:[/?][!-\[\]-~]*)?",
    re.ASCII | re.IGNORECASE,
)
USUAL_PORTS = {"http": 80, "https": 443}


def is_mailbox(text: str) -> bool:
    return len(text) <= 254 and bool(MAILBOX.fullmatch(text))


def origin(url: str) -> str | None:
    """scheme://host[:port] as a browser spells it, or None if this is no plain web address."""
    if len(url) > MAX_ADDRESS or not (parts := URL.fullmatch(url)):
        return None
    scheme, host = parts[1].lower(), parts[2].lower()
    port = int(parts[3] or USUAL_PORTS[scheme])
    if not 0 < port < 65536:
        return None
    return f"{scheme}://{host}" if port == USUAL_PORTS[scheme] else f"{scheme}://{host}:{port}"
