from django.http import HttpRequest, HttpResponse
from django.utils.decorators import async_only_middleware

from sessions.live.views.joining import in_browser_language
from sessions.staff.guards import request_may_be_staff
from sessions.staff.middleware import Handler

CHILDRENS_PATHS = ("/s/", "/join/", "/goodbye/", "/check/")


@async_only_middleware
def childrens_language(get_response: Handler) -> Handler:
    """Error pages are made outside any view, and a child who meets one has to read it too."""

    async def middleware(request: HttpRequest) -> HttpResponse:
        if request_may_be_staff(request) and not request.path.startswith(CHILDRENS_PATHS):
            return await get_response(request)
        with in_browser_language(request):
            return await get_response(request)

    return middleware
