import json
from dataclasses import replace

from questions.cards import Card
from questions.faces import Face, face_of

OWL = Card("Who helps Owl?", "Friends", starter="Owl asks…", topic_es="Amigos")


def test_a_card_with_no_spanish_question_is_all_english():
    assert face_of(OWL, "es") == Face("en", "Who helps Owl?", "Friends", "Owl asks…")


def test_a_spanish_question_never_has_an_english_starter():
    assert face_of(replace(OWL, text_es="¿Quién?"), "es") == Face("es", "¿Quién?", "Amigos")


def test_choices_take_the_starters_place():
    face = face_of(replace(OWL, choices=("Fox", "Crow")), "en")
    assert (face.starter, face.choices) == ("", ("Fox", "Crow"))


def test_a_face_comes_back_whole_from_json():
    face = Face("es", "¿Quién?", "Amigos", choices=("Zorro", "Cuervo"))
    assert Face.from_json(json.loads(json.dumps(face.to_json()))) == face
    assert Face.from_json({"language": "en", "text": "Why?"}) == Face("en", "Why?")
