"""A hosted server's settings, read from WARTABLE_ variables. No error quotes a secret."""

import re
from collections.abc import Mapping
from dataclasses import fields
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Literal

from wartable.errors import WartableError
from wartable.server.addresses import is_mailbox, origin
from wartable.server.settings import Limits, Notices, Settings, Smtp

LOOPBACK_PROXIES = "127.0.0.1,::1"
SMTP_PORTS: dict[Literal["starttls", "tls", "none"], int] = {"starttls": 587, "tls": 465, "none": 25}
MIN_KEY = 12
MAX_SECONDS = 86_400


class BadSetting(WartableError):
    def __init__(self, name: str, fault: str) -> None:
        super().__init__(f"WARTABLE_{name} {fault}")


class Environment:
    """A variable that is empty counts as not set."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self._variables = variables

    def text(self, name: str, default: str = "") -> str:
        return self._variables.get(f"WARTABLE_{name}", "").strip() or default

    def items(self, name: str, default: str = "") -> list[str]:
        return self.text(name, default).replace(",", " ").split()

    def secret(self, name: str) -> str:
        """From the variable, or from the file that NAME_FILE names."""
        if not (file := self.text(f"{name}_FILE")):
            return self.text(name)
        if self.text(name):
            raise BadSetting(name, f"and WARTABLE_{name}_FILE are both set: keep one")
        try:
            secret = Path(file).read_text(encoding="utf-8-sig").strip()
        except OSError as error:
            raise BadSetting(f"{name}_FILE", f"names a file that cannot be read: {error.strerror}") from None
        except UnicodeError:
            raise BadSetting(f"{name}_FILE", "names a file that is not UTF-8 text") from None
        if not secret:
            raise BadSetting(f"{name}_FILE", "names an empty file")
        return secret

    def number(self, name: str, default: int, least: int = 0, most: int = 10**9) -> int:
        text = self.text(name, str(default))
        if not re.fullmatch("[0-9]{1,10}", text) or not least <= int(text) <= most:
            raise BadSetting(name, f"is {text!r}, and must be a whole number from {least} to {most:,}")
        return int(text)

    def settings(self) -> Settings:
        limits = {it.name: self.number(it.name.upper(), getattr(Limits, it.name)) for it in fields(Limits)}
        settings = Settings(
            hosted=True,
            public_url=self._public_url(),
            creation_key=self._creation_key(),
            trusted_proxies=self._proxies(),
            limits=Limits(**limits),
            notices=Notices(
                self._smtp(),
                tuple(map(_webhook_host, self.items("WEBHOOK_HOSTS"))),
                self.number("NOTICE_SECONDS", int(Notices.delay_seconds), most=MAX_SECONDS),
                self.number("OPEN_TAB_SECONDS", int(Notices.open_tab_seconds), most=MAX_SECONDS),
            ),
        )
        if settings.notices.kinds and not settings.public_url:
            raise BadSetting("PUBLIC_URL", "must be set, because a notice links to its game")
        return settings

    def _public_url(self) -> str:
        url = self.text("PUBLIC_URL")
        if url and not (origin(url) and _bare(url)):
            raise BadSetting("PUBLIC_URL", "must be like https://games.example.org, with no path")
        return origin(url) or ""

    def _creation_key(self) -> str:
        key = self.secret("CREATION_KEY")
        if key and not re.fullmatch(f"[!-~]{{{MIN_KEY},200}}", key):
            raise BadSetting("CREATION_KEY", f"must have {MIN_KEY} to 200 ASCII characters, and no space")
        return key

    def _proxies(self) -> tuple[IPv4Network | IPv6Network, ...]:
        named = self.items("TRUSTED_PROXIES", LOOPBACK_PROXIES)
        try:
            return () if named == ["none"] else tuple(map(ip_network, named))
        except ValueError as error:
            raise BadSetting("TRUSTED_PROXIES", f"must list addresses or networks, or be none: {error}") from None

    def _smtp(self) -> Smtp | None:
        host, sender, user = self.text("SMTP_HOST"), self.text("SMTP_FROM"), self.text("SMTP_USER")
        password = self.secret("SMTP_PASSWORD")
        if not host:
            if sender or user or password:
                raise BadSetting("SMTP_HOST", "must be set, as the other mail settings are")
            return None
        if not (origin(f"https://{host}:1") or origin(f"https://[{host}]")):
            raise BadSetting("SMTP_HOST", "must be a host's name or address alone, with no port")
        security = next((way for way in SMTP_PORTS if way == self.text("SMTP_SECURITY", "starttls").lower()), None)
        if security is None:
            raise BadSetting("SMTP_SECURITY", "must be starttls, tls or none")
        if not is_mailbox(sender):
            raise BadSetting("SMTP_FROM", "must be a mail address, like wartable@example.org")
        if bool(user) != bool(password) or not (user + password).isascii():
            raise BadSetting("SMTP_USER", "and WARTABLE_SMTP_PASSWORD must be set together, in ASCII")
        if user and security == "none":
            raise BadSetting("SMTP_SECURITY", "is none, which would send the password unencrypted")
        return Smtp(host, self.number("SMTP_PORT", SMTP_PORTS[security], 1, 65535), sender, security, user, password)


def _webhook_host(text: str) -> str:
    url = text if "://" in text else f"https://{text}"
    if not ((host := origin(url)) and _bare(url)):
        raise BadSetting("WEBHOOK_HOSTS", "must list hosts like hooks.example.org or http://hooks.lan:8080, no paths")
    return host


def _bare(url: str) -> bool:
    return not re.search("[/?#]", url.partition("://")[2].removesuffix("/"))
