"""Keeps the values of secret-looking environment variables out of a ledger."""

import os
import re

# Shorter values would mask ordinary words and numbers.
SHORTEST_SECRET = 4
MASK = "[masked]"

_SECRET_NAME = re.compile(
    r"(KEYS?|TOKEN|SECRETS?|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|COOKIE|AUTHORIZATION|WEBHOOK|_PWD)\d*(_|$)"
    r"|(^|_)(PASS|AUTH|PAT|DSN|JWT|BEARER)$",
    re.IGNORECASE,
)
_URL_PASSWORD = re.compile(r"://[^/:@\s]*:([^/\s]+)@")
_SWITCHES = {"true", "false", "none", "null"}


class Masker:
    def __init__(self) -> None:
        secrets = set()
        for name, value in os.environ.items():
            secrets.update(_URL_PASSWORD.findall(value))
            if _SECRET_NAME.search(name):
                # A key of several lines may be printed in part, or with other line ends.
                secrets.update(line.strip() for line in value.splitlines())
        real = [each for each in secrets if len(each) >= SHORTEST_SECRET and each.lower() not in _SWITCHES]
        longest_first = sorted(real, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def __call__(self, text: str) -> str:
        return self._pattern.sub(MASK, text)
