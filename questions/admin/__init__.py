"""The Django admin as the deck editor. Ownership decides who sees what, even for superusers."""

from django.contrib import admin

from questions.admin.cards import QuestionAdmin
from questions.admin.decks import DeckAdmin
from questions.models import Deck, Question

admin.site.site_header = admin.site.site_title = "Circledeck"
admin.site.index_title = "Editor"
admin.site.enable_nav_sidebar = False

admin.site.register(Deck, DeckAdmin)
admin.site.register(Question, QuestionAdmin)
