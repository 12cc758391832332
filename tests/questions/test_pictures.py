import io
import random
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from PIL import ExifTags, Image

from questions import uploads
from questions.admin.base import cards_url
from questions.cards import LABELS, Card
from questions.models import Deck, Question, Upload
from questions.pictures import BadPicture, checked
from questions.services import copy_deck, create_deck
from tests.live.rooms import Running
from tests.questions.samples import image_file
from tests.safeforms.pages import submit

WEATHER = Card("Which weather?", choices=("Sun", "Rain", "Fog"), choice_pictures=("☀️", "🌧️", ""))


def noise(side):
    return Image.frombytes("RGBA", (side, side), random.Random(1).randbytes(side * side * 4))


def kite(image=None):
    key = uploads.store(io.BytesIO(image_file(image))).key
    return f'A "red" <kite> | Una cometa [picture {key}]'


def send(client, content):
    file = SimpleUploadedFile("photo.jpg", content)
    return client.post(reverse("questions:upload-picture"), {"file": file})


def edit(client, card, **fields):
    return submit(client, reverse("admin:questions_question_change", args=[card.pk]), fields)


def imported(client, name, content):
    preview = client.post(
        reverse("questions:import"), {"file": SimpleUploadedFile(name, content)}, follow=True
    )
    form = {"source": preview.context["source"], "name": "Imported", "confirm": ""}
    client.post(reverse("questions:import-preview"), form)
    return preview.text, [q.as_card() for q in Deck.objects.get(name="Imported").questions.all()]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("🐉", "🐉"), ("❤", "❤️"), ("👋🏽", "👋🏽"), ("😮‍💨", "😮‍💨"), ("🤝🏽", "🤝"), ("-", "")],
)
def test_an_emoji_is_stored_as_a_tablet_can_draw_it(typed, stored):
    assert checked(typed) == stored


@pytest.mark.parametrize("typed", ["🫠", "🐦‍⬛", "🐉🐉", "dragon", "1", f"[picture {'0' * 32}]"])
def test_a_newer_emoji_or_an_undescribed_upload_is_refused(typed):
    with pytest.raises(BadPicture):
        checked(typed)


def test_a_photo_is_stored_upright_and_small_and_without_metadata(as_owner):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ms. Rivera"
    photo = image_file(Image.new("RGB", (2000, 1000)), "JPEG", exif=exif, xmp=b"Rivera")
    address = reverse("questions:picture", args=[send(as_owner, photo).json()["key"]])

    answer = as_owner.get(address)
    stored = Image.open(io.BytesIO(answer.content))
    assert (stored.format, stored.size, dict(stored.getexif())) == ("WEBP", (256, 512), {})
    assert b"Rivera" not in answer.content


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (lambda: image_file(noise(50))[:500], "not a JPEG"),
        (lambda: image_file(Image.new("1", (5001, 5000))), "too many pixels"),
        (lambda: bytes(uploads.MAX_BYTES + 1), "10 MB"),
    ],
)
def test_a_bad_upload_is_told_why(content, why, as_owner):
    assert why in send(as_owner, content()).json()["error"]
    assert not Upload.objects.exists()


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ("Fog\nRain\nSun", ("", "🌧️", "☀️")),
        ("Sunshine\nRain\nFog", ("☀️", "🌧️", "")),
        ("Rain\nSnow", ("🌧️", "")),
        ("", ()),
    ],
)
def test_a_picture_follows_its_choice(choices, expected, owner, as_owner):
    edit(as_owner, create_deck(owner, "Sky", [WEATHER]).questions.get(), choices=choices)
    assert Question.objects.get().as_card().choice_pictures == expected


def test_rewording_keeps_the_picture_and_ages_and_a_blank_clears_them(owner, as_owner):
    card = create_deck(owner, "Sky", [Card("Why?", ages="6-8", picture="🐉")]).questions.get()
    edit(as_owner, card, text="How?")
    assert Question.objects.get().as_card() == Card("How?", ages="6-8", picture="🐉")
    assert "Upload it again" in edit(as_owner, card, picture=f"Kite [picture {'0' * 32}]").text
    edit(as_owner, card, picture="", ages="")
    assert Question.objects.get().as_card() == Card("How?")


@pytest.mark.parametrize(
    ("typed", "part"),
    [({"text": "Which pet?"}, "picture"), ({"choices": "Cat\nDog\nFish"}, "choice_pictures")],
)
def test_new_wording_hides_the_old_picture_until_it_is_checked(typed, part, owner, as_owner):
    card = create_deck(owner, "Sky", [replace(WEATHER, picture="🌈")]).questions.get()
    told = as_owner.get(edit(as_owner, card, **typed).url)
    card.refresh_from_db()
    assert f"”: {LABELS[part]}." in told.text
    assert (card.out_of_date, bool(getattr(card.face("en"), part))) == ([part], False)

    edit(as_owner, card, **{f"{part}_still_fits": "on"})
    assert Question.objects.get().in_play().pictures == ("🌈", "☀️", "🌧️", "")


def test_pictures_show_in_the_list_in_a_copy_and_on_paper(owner, as_owner):
    deck = copy_deck(create_deck(owner, "Sky", [Card("What?", picture=kite()), WEATHER]), owner)
    paper = reverse("questions:print", args=[deck.pk])
    for address in (cards_url(deck), deck.get_absolute_url(), paper, f"{paper}?layout=list"):
        assert 'alt="A &quot;red&quot; &lt;kite&gt;"' in as_owner.get(address).text
    assert "🌧️</span>Rain" in as_owner.get(paper).text


def test_a_response_keeps_its_picture_when_unused_ones_go(group, as_owner):
    card = Card("What is it?", text_es="¿Qué es?", picture=kite())
    running = Running(group, cards=[card]).deal()
    response = running.ask("Maya", wording="")
    Question.objects.all().delete()
    create_deck(group.owner, "Other", [Card("And this?", picture=kite())])
    kite()
    Upload.objects.update(added=timezone.now() - timedelta(days=2))
    uploads.forget_unused()

    picture = running.stored(response).face("es").picture
    assert (picture.description, as_owner.get(picture.url).status_code) == ("Una cometa", 200)
    assert Upload.objects.count() == 2


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_takes_pictures_and_ages_to_another_computer(kind, owner, as_owner):
    both = {"choices": ("This", "That"), "choice_pictures": ("", kite())}
    cards = [Card("Which one?", picture=kite(noise(512)), ages="6-11", **both), WEATHER]
    deck = create_deck(owner, "Sky", cards)
    file = as_owner.get(reverse("questions:export", args=[deck.pk, kind])).content
    deck.delete()
    Upload.objects.all().delete()

    preview, arrived = imported(as_owner, f"sky.{kind}", file)
    assert arrived == cards
    assert Upload.objects.count() == 2
    assert "is not imported" not in preview


def test_an_import_says_which_pictures_and_ages_it_cannot_use(as_owner):
    key = "0" * 32
    rows = f"""Question,Age,Emoji,Choices,Choice pictures,Circledeck file 1
Who is here?,10+,🫠,Me / You,🙋 -,
What is this?,8-Jun,A kite [picture {key}],,,picture-file:{key}:AAAA
Where is it?,6–8,🐉,Up / Down,☀️,"""
    preview, arrived = imported(as_owner, "sky.csv", rows.encode())
    assert [(card.ages, card.pictures) for card in arrived] == [
        ("9-14", ("", "🙋", "")),
        ("6-8", ("",)),
        ("6-8", ("🐉",)),
    ]
    for remark in ("older tablets", "“8-jun”", "nor on this computer", "one picture for each"):
        assert remark in preview
