"""Paste or upload, look at the preview, confirm."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from questions import services
from questions.admin.filters import own_deck
from questions.files.source import UnreadableFile
from questions.import_forms import FIELD_CHOICES, PreviewForm, SourceForm, pack, unpack


@login_required
def choose_source(request: HttpRequest) -> HttpResponse:
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    deck = own_deck(request.user, request.GET.get("deck"))
    if form.is_valid():
        try:
            source, name = form.open()
            start = QueryDict(mutable=True)
            start.update({"name": name, "deck": str(deck.pk) if deck else ""})
            preview = PreviewForm(start, user=request.user, source=source)
            if not (preview.tables or preview.reading.duplicates):
                preview.reading.refuse_if_empty()
            return _show(request, preview, pack(source))
        except UnreadableFile as refusal:
            form.add_error(None, str(refusal))
    return render(request, "questions/import.html", {"form": form, "deck": deck})


@login_required
def preview(request: HttpRequest) -> HttpResponse:
    """Redraws the preview, or stores its cards once `confirm` is sent."""
    packed = request.POST.get("source", "")
    try:
        form = PreviewForm(request.POST, user=request.user, source=unpack(packed))
    except BadSignature:
        messages.warning(request, "That preview is no longer open. Paste or choose the file again.")
        return redirect("questions:import")
    try:
        cards = form.cards()
    except UnreadableFile as refusal:  # The new choice of columns gives too many cards.
        without_columns = request.POST.copy()
        for name in request.POST.keys() - {"deck", "name"}:
            del without_columns[name]
        form = PreviewForm(without_columns, user=request.user, source=form.source)
        form.add_error(None, f"{refusal} The columns are back as they were first read.")
        return _show(request, form, packed)
    if "confirm" not in request.POST or not form.is_valid():
        return _show(request, form, packed)
    if not cards:
        form.add_error(None, "There are no cards to import.")
        return _show(request, form, packed)
    if deck := form.cleaned_data["deck"]:
        try:
            services.add_cards(deck, request.user, cards)
        except services.DeckFull as full:
            form.add_error("deck", str(full))
            return _show(request, form, packed)
    else:
        deck = services.create_deck(request.user, form.cleaned_data["name"], cards)
    messages.success(request, f"{len(cards):,} card{pluralize(len(cards))} imported.")
    return redirect(deck)


def _show(request: HttpRequest, form: PreviewForm, packed: str) -> HttpResponse:
    context = {"form": form, "rows": form.rows, "source": packed, "fields": FIELD_CHOICES}
    return render(request, "questions/import_preview.html", context)
