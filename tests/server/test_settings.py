import re
from ipaddress import ip_network

import pytest

from wartable.errors import WartableError
from wartable.server import serving
from wartable.server.environment import Environment
from wartable.server.settings import Limits, Smtp

SECRET = "open-sesame-1234"
PUBLIC = {"PUBLIC_URL": "https://games.test"}
MAIL = PUBLIC | {"SMTP_HOST": "mail.test", "SMTP_FROM": "wartable@games.test"}
LOGIN = MAIL | {"SMTP_USER": "me", "SMTP_PASSWORD": SECRET}


def read(**variables):
    return Environment({f"WARTABLE_{name}": str(value) for name, value in variables.items()}).settings()


def test_by_default_there_are_limits_and_no_notices():
    settings = read(CREATION_KEY="", SOCKETS=" ")
    assert (settings.hosted, settings.notices.kinds, settings.limits) == (True, [], Limits(1200, 100, 2000, 50))
    assert settings.trusted_proxies == (ip_network("127.0.0.1"), ip_network("::1"))
    assert settings.may_create(None)


def test_settings_are_read_and_secrets_are_not_shown(tmp_path):
    (tmp_path / "key").write_text(f"{SECRET}\n")
    settings = read(
        **LOGIN | {"PUBLIC_URL": "HTTPS://Games.Test:443/"},
        SMTP_SECURITY="TLS",
        CREATION_KEY_FILE=tmp_path / "key",
        WEBHOOK_HOSTS="Hooks.test, http://[::1]:8080/",
        TRUSTED_PROXIES="none",
        GAMES_PER_DAY=0,
    )
    assert (settings.public_url, settings.trusted_proxies) == ("https://games.test", ())
    assert settings.limits == Limits(games_per_day=0)
    assert settings.notices.smtp == Smtp("mail.test", 465, "wartable@games.test", "tls", "me", SECRET)
    assert settings.notices.webhook_hosts == ("https://hooks.test", "http://[::1]:8080")
    assert [settings.may_create(key) for key in (SECRET, None, "", SECRET[:-1], "\ud800é")] == [True] + [False] * 4
    assert SECRET not in repr(settings)


@pytest.mark.parametrize(
    ("variables", "fault"),
    [
        ({"PUBLIC_URL": "games.test"}, "PUBLIC_URL must be like"),
        ({"PUBLIC_URL": "https://games.test/war"}, "PUBLIC_URL must be like"),
        ({"CREATION_KEY": "short"}, "CREATION_KEY must have 12"),
        ({"CREATION_KEY": f"{SECRET} é"}, "CREATION_KEY must have 12"),
        ({"CREATION_KEY_FILE": SECRET}, "CREATION_KEY_FILE names a file that cannot be read"),
        ({"CREATION_KEY": SECRET, "CREATION_KEY_FILE": "key"}, "CREATION_KEY and WARTABLE_CREATION_KEY_FILE"),
        ({"SOCKETS": "-1"}, "SOCKETS is '-1'"),
        ({"TRUSTED_PROXIES": "*"}, "TRUSTED_PROXIES must list"),
        ({"WEBHOOK_HOSTS": "hooks.test"}, "PUBLIC_URL must be set"),
        (PUBLIC | {"WEBHOOK_HOSTS": "*.test"}, "WEBHOOK_HOSTS must list"),
        (PUBLIC | {"WEBHOOK_HOSTS": f"https://hooks.test/{SECRET}"}, "WEBHOOK_HOSTS must list"),
        ({"SMTP_PASSWORD": SECRET}, "SMTP_HOST must be set"),
        (MAIL | {"SMTP_HOST": "mail.test:587"}, "SMTP_HOST must be a host's name"),
        (MAIL | {"SMTP_PORT": "70000"}, "SMTP_PORT is '70000'"),
        (MAIL | {"SMTP_FROM": "nobody"}, "SMTP_FROM must be"),
        (MAIL | {"SMTP_PASSWORD": SECRET}, "SMTP_USER and"),
        (LOGIN | {"SMTP_SECURITY": "ssl"}, "SMTP_SECURITY must be"),
        (LOGIN | {"SMTP_SECURITY": "none"}, "SMTP_SECURITY is none"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_quoted(variables, fault):
    with pytest.raises(WartableError, match=f"^WARTABLE_{re.escape(fault)}") as refused:
        read(**variables)
    assert SECRET not in str(refused.value)


def test_a_host_that_cannot_be_listened_on_is_named():
    with pytest.raises(WartableError, match=r"Cannot listen on a\.\.b: there is no such host"):
        serving.listen(0, "a..b")
