"""Compresses scripts and style sheets, which ServeStatic does only after a collectstatic step.

It halves a tablet's first load, which would otherwise pass its budget of 150 KB. Django's own
GZipMiddleware makes a gzip member of each chunk of a file, which not every browser reads.
Pages are left alone: compressing a secret beside users' text would let its length give it away.
"""

import gzip
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware

Handler = Callable[[HttpRequest], Awaitable[Any]]


@async_only_middleware
def compress_static_text(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> Any:
        response = await get_response(request)
        if response.status_code != 200 or not _is_wanted_compressed(request):
            return response
        body = _compressed(b"".join([chunk async for chunk in response]))
        headers = {
            "Content-Encoding": "gzip",
            "Content-Length": len(body),
            "Vary": "Accept-Encoding",
        }
        return HttpResponse(body, headers={**response.headers, **headers})

    return middleware


def _is_wanted_compressed(request: HttpRequest) -> bool:
    return (
        request.method == "GET"
        and request.path.startswith(settings.STATIC_URL)
        and request.path.endswith((".js", ".css"))
        and "gzip" in request.headers.get("accept-encoding", "")
    )


@lru_cache(maxsize=256)
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content)
