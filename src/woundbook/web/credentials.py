"""How a request shows its seat: by a token or, from a page, by a secret address and a cookie.

A browser sends a cookie to every port of its host, but only for paths under the cookie's own. So
a seat's cookie is for its address alone, which nobody can guess without the token. Neither of the
two is the token, and neither is of any use without the other.
"""

import re
import secrets
from collections.abc import Iterable

from fastapi import Request, Response
from fastapi.security.utils import get_authorization_scheme_param

from woundbook.campaign.tokens import fingerprint
from woundbook.web.address import PublicUrl

COOKIE = "woundbook"
_YEAR = 365 * 86_400


def handle_of(token: str, campaign_name: str) -> str:
    """The HANDLE of `/at/HANDLE/`. Copies of a campaign share their tokens, but not this."""
    return f"{fingerprint(token)}-{fingerprint(campaign_name)[:8]}"


def cookie_of(token: str) -> str:
    return fingerprint(f"cookie {token}")


def bearer_token(request: Request) -> str:
    return get_authorization_scheme_param(request.headers.get("Authorization"))[1]


def offered_token(request: Request) -> str:
    """The one in the link or the Authorization header, if any."""
    return request.query_params.get("token") or bearer_token(request)


def fingerprint_in_address(request: Request) -> str:
    return str(request.path_params.get("handle", "")).partition("-")[0]


def token_of_page(request: Request, tokens: Iterable[str]) -> str:
    """Which of these tokens both the address and the cookie were made from. Empty if none."""
    shown = fingerprint_in_address(request), request.cookies.get(COOKIE, "")
    for token in tokens:
        if is_same(fingerprint(token), shown[0]) and is_same(cookie_of(token), shown[1]):
            return token
    return ""


def is_same(secret: str, given: str) -> bool:
    return secrets.compare_digest(secret.encode(errors="replace"), given.encode(errors="replace"))


def set_cookie(
    request: Request, response: Response, token: str, handle: str, public: PublicUrl | None
) -> None:
    root = public.path if public else ""
    response.set_cookie(
        COOKIE,
        cookie_of(token),
        _YEAR,
        path=f"{root}/at/{handle}",
        secure=public is not None,
        httponly=True,
        # A strict cookie is not sent when the link was followed from a chat. The guard checks the
        # origin of everything that acts.
        samesite="lax",
    )
    # Woundbook 1 left the tokens themselves in cookies for the whole host.
    for name in request.cookies:
        if re.fullmatch("woundbook-[0-9a-f]{8}", name):
            response.delete_cookie(name, f"{root}/", secure=public is not None)
