"""What the operator has chosen. The defaults are those of `wartable play`. No secret shows in a `repr`."""

import hmac
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from typing import Literal


@dataclass(frozen=True)
class Limits:
    """A hosted server's limits. Zero lifts one."""

    requests_per_minute: int = 1200  # of one client, socket messages included
    sockets_per_client: int = 100
    sockets: int = 2000
    games_per_day: int = 50  # that one client starts or imports


@dataclass(frozen=True)
class Smtp:
    host: str
    port: int
    sender: str
    security: Literal["starttls", "tls", "none"] = "starttls"
    user: str = ""
    password: str = field(default="", repr=False)


@dataclass(frozen=True)
class Notices:
    smtp: Smtp | None = None
    webhook_hosts: tuple[str, ...] = ()  # each as scheme://host[:port]
    delay_seconds: float = 30
    open_tab_seconds: float = 300  # the delay while the player has the game open

    @property
    def kinds(self) -> list[Literal["mail", "webhook"]]:
        kinds: list[Literal["mail", "webhook"]] = ["mail"] if self.smtp else []
        return [*kinds, "webhook"] if self.webhook_hosts else kinds


@dataclass(frozen=True)
class Settings:
    hosted: bool = False
    public_url: str = ""  # scheme://host[:port], where players reach the server
    creation_key: str = field(default="", repr=False)
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    limits: Limits = field(default_factory=Limits)
    notices: Notices = field(default_factory=Notices)

    def may_create(self, key: str | None) -> bool:
        return not self.creation_key or hmac.compare_digest(
            (key or "").encode(errors="replace"), self.creation_key.encode(errors="replace")
        )
