"""Every setting that an operator can give, declared once. A wrong one stops start-up with the remedy."""

import difflib
import re
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, IPvAnyNetwork, ValidationError, field_validator, model_validator

from ledger.errors import Refused

PREFIX = "TRUSTINDEX_"
URL_SCHEMES = {"database_url": ("postgres", "postgresql", "sqlite"), "redis_url": ("redis", "rediss")}
MAIL_PORTS = {"smtp+tls": 587, "smtp+ssl": 465, "smtp": 25}


class Configuration(BaseModel):
    mode: Literal["local", "production"] = Field(
        "local",
        alias="TRUSTINDEX_MODE",
        description="`local` or `production`. Production demands HTTPS, and a second factor from editors.",
    )
    data_dir: Path = Field(
        Path("trustindex-data"),
        alias="TRUSTINDEX_DATA_DIR",
        description="The folder for the keys, the uploads and, on SQLite, the database.",
    )
    url: str = Field(
        "",
        alias="TRUSTINDEX_URL",
        description="The public address, such as `https://index.example.org`. Required in production.",
    )
    origin: str = Field(
        "",
        alias="TRUSTINDEX_ORIGIN",
        description="The log's permanent name, such as `index.example.org/log`. Set it before the first run. "
        "Required in production; otherwise one is made up.",
    )
    trusted_proxies: list[IPvAnyNetwork] = Field(
        [],
        alias="TRUSTINDEX_TRUSTED_PROXIES",
        description="Your HTTPS proxies' addresses or networks, such as `10.0.0.0/24,127.0.0.1`. "
        "Only these are believed about a client's address and scheme. Required in production.",
    )
    secret_key: str = Field(
        "",
        alias="TRUSTINDEX_SECRET_KEY",
        min_length=50,
        description="At least 50 characters, to sign sessions. Without it, `init` makes one.",
    )
    page_cache_mb: int = Field(
        32,
        alias="TRUSTINDEX_PAGE_CACHE_MB",
        ge=0,
        description="Megabytes of cached pages in each worker; 0 turns the cache off.",
    )
    database_url: str = Field(
        "",
        alias="DATABASE_URL",
        description="Selects PostgreSQL, such as `postgres://user:password@host/name`. Without it, SQLite.",
    )
    redis_url: str = Field(
        "",
        alias="REDIS_URL",
        description="Selects Redis and Celery, such as `redis://host:6379/0`. "
        "Without it, tasks run in-process.",
    )
    email_url: str = Field(
        "",
        alias="EMAIL_URL",
        description="Turns mail on, such as `smtp+tls://user:password@host:587`. `smtp+tls` is STARTTLS, "
        "`smtp+ssl` is TLS from the start, and `smtp` is not encrypted. Percent-encode the password.",
    )
    email_from: str = Field(
        "",
        alias="EMAIL_FROM",
        description="The sender of the site's mail, such as `Our Index <index@example.org>`. Without it, the "
        "user in `EMAIL_URL` if that is an address, or else `noreply@` the site's host.",
    )

    @property
    def production(self) -> bool:
        return self.mode == "production"

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _split(cls, typed: str) -> list[str]:
        return typed.replace(",", " ").split()

    @field_validator("url")
    @classmethod
    def _site_root(cls, typed: str) -> str:
        parts = urlsplit(typed)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
            raise ValueError("it must be a scheme and a host, with no path")
        return f"{parts.scheme}://{parts.netloc}"

    @field_validator("email_url")
    @classmethod
    def _mail_server(cls, typed: str) -> str:
        # Python's own message would quote part of the password.
        with suppress(ValueError):
            parts = urlsplit(typed)
            rest = parts.path.strip("/") + parts.query + parts.fragment
            if parts.scheme in MAIL_PORTS and parts.hostname and parts.port != 0 and not rest:
                return typed
        raise ValueError("it must be smtp+tls://, smtp+ssl:// or smtp://, and a host, with no path or query")

    @field_validator("email_from")
    @classmethod
    def _one_address(cls, typed: str) -> str:
        if not (typed.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(typed)[1])):
            raise ValueError("it must be one email address")
        return typed

    @model_validator(mode="after")
    def _complete(self) -> Self:
        problems = [
            _with_remedy(_alias(name), f"it must begin with {schemes[0]}://")
            for name, schemes in URL_SCHEMES.items()
            if getattr(self, name) and getattr(self, name).partition("://")[0] not in schemes
        ]
        if self.production:
            required = ("url", "origin", "trusted_proxies")
            problems += [
                _with_remedy(_alias(name), "it is missing") for name in required if not getattr(self, name)
            ]
            if self.url.startswith("http:"):
                problems.append(_with_remedy(_alias("url"), "in production it must begin with https://"))
        if problems:
            raise Refused("\n".join(problems))
        return self


SETTINGS = {str(field.alias): field for field in Configuration.model_fields.values()}


def _alias(name: str) -> str:
    return str(Configuration.model_fields[name].alias)


def _with_remedy(variable: str, cause: str) -> str:
    # Never the value: it may hold a password.
    return f"{variable}: {cause}.\n  {SETTINGS[variable].description}"


def _refuse_misspellings(environment: Mapping[str, str]) -> None:
    meant_by = {variable.removeprefix(PREFIX): variable for variable in SETTINGS}
    for variable in environment.keys() - SETTINGS.keys():
        head, _, rest = variable.upper().replace("TRUST_INDEX", "TRUSTINDEX").partition("_")
        if difflib.get_close_matches(f"{head}_", [PREFIX], cutoff=0.85):
            for close in difflib.get_close_matches(rest, meant_by, n=1, cutoff=0.75):
                raise Refused(f"{variable} is not a setting. Did you mean {meant_by[close]}?")


def read_configuration(environment: Mapping[str, str]) -> Configuration:
    _refuse_misspellings(environment)
    given = {
        variable: environment[variable].strip()
        for variable in SETTINGS
        if environment.get(variable, "").strip()
    }
    try:
        return Configuration.model_validate(given)
    except ValidationError as error:
        problems = (
            _with_remedy(str(problem["loc"][0]), problem["msg"].removeprefix("Value error, "))
            for problem in error.errors()
        )
        raise Refused("\n".join(problems)) from None
