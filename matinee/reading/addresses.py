"""URLs, and the credentials in them. Only a URL's public part is ever stored or shown."""

import hashlib
import os
import re
from urllib.parse import unquote

# A password may hold a slash or a question mark, so after `user:` all is secret up to the @, unless that is a port.
_SECRET = re.compile(r"(?<=://)(?:[^/?#@:]*:(?!\d+(?:/[^@]*)?\?)[^@]*@(?:[^/?#]*@)?|[^/?#]*@)|[?#].*", re.DOTALL)


def is_url(given: str) -> bool:
    return re.match(r"[\w+.:-]+://", given) is not None


def hidden(given: str) -> str:
    """A URL without its user, password and parameters. The whole goes into the environment, which runs inherit."""
    if not is_url(given) or _variable(given) in os.environ or (public := _SECRET.sub("", given)) == given:
        return given
    name, number = f"{public}#1", 1
    while os.environ.setdefault(_variable(name), given) != given:
        name = f"{public}#{(number := number + 1)}"
    return name


def revealed(name: str) -> str:
    return os.environ.get(_variable(name), name)


def scrubbed(message: str, url: str) -> str:
    """The first line of a library's message, without any word of the URL's secret parts."""
    secrets = " ".join(_SECRET.findall(url))
    words = set(re.findall(r"[^\W_]+", f"{secrets} {unquote(secrets)}"))
    return re.sub(r"[^\W_]+", lambda word: "***" if word[0] in words else word[0], message.strip().partition("\n")[0])


def _variable(name: str) -> str:
    return "MATINEE_URL_" + hashlib.sha256(os.fsencode(name)).hexdigest()[:16].upper()
