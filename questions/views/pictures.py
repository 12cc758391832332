"""Choosing, uploading and fetching pictures."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from questions import uploads
from questions.emoji import all_emoji
from questions.models import Upload
from questions.pictures import BadPicture
from questions.redrawing import NOT_A_PICTURE


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    return HttpResponse(get_object_or_404(Upload, key=key).content, content_type="image/webp")


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    file = request.FILES.get("file")
    try:
        if not file:
            raise BadPicture(NOT_A_PICTURE)
        if (file.size or 0) > uploads.MAX_BYTES:
            raise BadPicture(uploads.TOO_BIG)
        return JsonResponse({"key": uploads.store(file).key})
    except BadPicture as refusal:
        return JsonResponse({"error": str(refusal)}, status=400)


@require_safe
def emoji(request: HttpRequest) -> HttpResponse:
    # Windows draws a flag as two letters.
    offered = [each for each in all_emoji().values() if each.shelf != "Flags"]
    return render(request, "questions/_emoji.html", {"all_emoji": offered})
