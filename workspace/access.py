"""Who may use a server, and at which address they reach it."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, urlsplit

from analysis.errors import InputError
from workspace.files import atomic_write

KEY_FILE = "access-key"
SHORTEST_KEY = 16


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    """As given with --host."""
    key: str | None = None
    """None on a server that only this computer reaches."""
    public_url: str | None = None
    """Where colleagues reach the server, ending in a slash."""
    on_every_address: bool = False
    """Then `public_url` is only a guess, from this computer's name."""

    @property
    def prefix(self) -> str:
        """Such as /oncoweave, or empty."""
        return urlsplit(self.public_url or "").path.rstrip("/")

    @cached_property
    def cookie(self) -> tuple[str, str]:
        """Its name and value. Servers on one host share cookies, so the names must differ."""
        digest = hmac.new((self.key or "").encode(), b"cookie", hashlib.sha256).hexdigest()
        return f"oncoweave-{digest[:8]}", digest[8:]

    def link(self, base: str) -> str:
        return f"{base}?key={quote(self.key, safe='')}" if self.key else base

    def is_key(self, given: str) -> bool:
        return self.key is not None and _same(given.strip(), self.key)

    def admits(self, cookies: str, authorization: str) -> bool:
        """Judges a request by these two of its headers."""
        scheme, _, token = authorization.partition(" ")
        return (
            self.key is None
            or any(_same(each.strip(), "=".join(self.cookie)) for each in cookies.split(";"))
            or (scheme.lower() == "bearer" and self.is_key(token))
        )


def stored_key(root: Path, *, renew: bool) -> str:
    """The same from one start to the next, so that nobody has to sign in again."""
    path = root / KEY_FILE
    if renew or not path.exists():
        with atomic_write(path, private=True) as file:
            file.write(f"{secrets.token_urlsafe(24)}\n".encode())
    return checked_key(path.read_text("utf-8-sig", errors="replace"), str(path))


def checked_key(text: str, source: str) -> str:
    key = text.strip()
    if len(key) < SHORTEST_KEY or not (key.isascii() and key.isprintable()):
        raise InputError(
            f"The access key in {source} must be one line of at least {SHORTEST_KEY} ASCII "
            "characters."
        )
    return key


def checked_url(text: str) -> str:
    """In the form in which a browser names it: no default port, and the host in lower case."""
    pattern = r"(https?)://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?((?:/[\w~-][\w.~-]*)*)/?"
    if not (found := re.fullmatch(pattern, text.strip(), re.ASCII | re.IGNORECASE)):
        raise InputError(
            "--public-url must be the address that users type, such as "
            f"https://lab.example.org/oncoweave/, and {text} is not."
        )
    scheme, host, port, path = found.groups("")
    default = {"http": ":80", "https": ":443"}[scheme.lower()]
    return f"{scheme}://{host}{'' if port == default else port}".lower() + f"{path}/"


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
