from django.urls import path

from sessions.groups import ended, member_dates, plan_copies, refused_words, views, wrong_adds
from sessions.groups.erasure import views as erasure
from sessions.groups.home import views as home
from sessions.groups.leaving import views as leaving

app_name = "groups"

urlpatterns = [
    path("", home.home, name="home"),
    path("groups/<int:pk>/", home.group_page, name="group"),
    path("groups/<int:pk>/plan/copy/", plan_copies.copy_plan, name="copy-plan"),
    path("groups/<int:pk>/archive/", views.archive, name="archive-group"),
    path("groups/ended/", ended.ended_groups, name="ended-groups"),
    path("groups/<int:pk>/others-ended/", ended.ended_groups, name="ended-groups"),
    path("groups/<int:pk>/bring-back/", views.bring_back, name="bring-back-group"),
    path("groups/<int:pk>/hand-over/", views.hand_over, name="hand-over"),
    path(
        "groups/<int:pk>/children/<int:child_pk>/remove/", views.remove_child, name="remove-child"
    ),
    path(
        "groups/<int:pk>/children/<int:child_pk>/undo/", wrong_adds.undo_adding, name="undo-adding"
    ),
    path(
        "groups/<int:pk>/children/<int:child_pk>/dates/",
        member_dates.member_dates,
        name="member-dates",
    ),
    path("groups/<int:pk>/refused-words/", refused_words.refused_words, name="refused-words"),
    path("groups/<int:pk>/refused-words/delete/", refused_words.delete, name="delete-words"),
    path("groups/<int:pk>/remove/", views.remove_group, name="remove-group"),
    path("goals/<int:pk>/remove/", views.remove_goal, name="remove-goal"),
    path("children/<int:pk>/erase/", erasure.erase, name="erase-child"),
    path("finish-erasing/", erasure.finish_erasing, name="finish-erasing"),
    path("settings/facilitators/<int:pk>/deactivate/", leaving.deactivate, name="deactivate"),
]
