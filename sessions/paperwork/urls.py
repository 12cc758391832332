from django.urls import path

from sessions.paperwork.attendance import guests
from sessions.paperwork.attendance import views as attendance
from sessions.paperwork.concerns import views as concerns
from sessions.paperwork.copies import views as copies
from sessions.paperwork.corrections import views as corrections
from sessions.paperwork.make_ups import views as make_ups
from sessions.paperwork.notes import phrases, summary
from sessions.paperwork.notes import views as notes
from sessions.paperwork.review import views as review

app_name = "paperwork"

SESSION = "sessions/<int:pk>/"
NOTE = "sessions/<int:pk>/notes/<int:child_pk>/"
DRAFT, ADDENDUM = {"addendum": False}, {"addendum": True}

urlpatterns = [
    path(SESSION, review.review_session, name="session"),
    path(f"{SESSION}add/<int:child_pk>/", review.add_to_session, name="add-to-session"),
    path("responses/<int:pk>/", review.save_response, name="save-response"),
    path("quick-notes/<int:pk>/", review.save_quick_note, name="save-quick-note"),
    path("tries/<int:pk>/remove/", review.remove_try, name="remove-try"),
    path(f"{SESSION}after/", attendance.after_session, name="after-session"),
    path(f"{SESSION}attendance/", attendance.confirm_attendance, name="confirm-attendance"),
    path(f"{SESSION}guests/", guests.edit_guests, name="guests"),
    path(f"{SESSION}read/", attendance.read_answers, name="read-answers"),
    path(f"{SESSION}summary/", summary.save_summary, name="save-summary"),
    path(f"{SESSION}summary/confirm/", summary.confirm_summary, name="confirm-summary"),
    path(f"{SESSION}remove/", corrections.remove_session, name="remove-session"),
    path(f"{SESSION}correct/", corrections.correct_session, name="correct-session"),
    path(f"{SESSION}missing-child/", corrections.add_missing_child, name="add-missing-child"),
    path("groups/<int:pk>/paper-session/", attendance.paper_session, name="paper-session"),
    path("groups/<int:pk>/make-up/<str:day>/", make_ups.make_up, name="make-up"),
    path("groups/<int:pk>/plan/undo/", make_ups.undo_missed, name="undo-missed"),
    path("phrases/", phrases.edit_phrases, name="phrases"),
    path(NOTE, notes.note_page, name="note"),
    path(f"{NOTE}save/", notes.save_note, DRAFT, name="save-note"),
    path(f"{NOTE}sign/", notes.sign_note, DRAFT, name="sign-note"),
    path(f"{NOTE}addendum/save/", notes.save_note, ADDENDUM, name="save-addendum"),
    path(f"{NOTE}addendum/sign/", notes.sign_note, ADDENDUM, name="sign-addendum"),
    path(f"{NOTE}private/", notes.save_private_note, name="save-private-note"),
    path(f"{SESSION}private/", notes.save_private_note, name="save-private-group-note"),
    path(f"{SESSION}flag/", concerns.flag, name="flag-concern"),
    path("concerns/<int:pk>/", concerns.concern_page, name="concern"),
    path("concerns/<int:pk>/save/", concerns.save_concern, name="save-concern"),
    path("concerns/<int:pk>/close/", concerns.close_concern, name="close-concern"),
    path("concerns/<int:pk>/remove/", concerns.remove_concern, name="remove-concern"),
    path(f"{NOTE}export/", copies.export_note, name="note-export"),
    path("children/<int:pk>/export/", copies.export_child, name="child-export"),
    path("children/<int:pk>/records-request/", copies.records_request, name="records-request"),
    path("children/<int:pk>/copied/", copies.copied, name="copied"),
]
