"""Browsers share cookies between ports, so the demo must leave the real Circledeck's alone.

Its sign-in cookie has another name, from the settings. The others keep theirs.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from sessions.staff.guesses import KNOWN_BROWSER_COOKIE


class KeepSharedCookies(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A sign-in renews these two. Forms that are open in the real one hold the old token.
        for name in (settings.CSRF_COOKIE_NAME, KNOWN_BROWSER_COOKIE):
            if request.COOKIES.get(name):
                response.cookies.pop(name, None)
        return response
