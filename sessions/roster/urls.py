from django.urls import path

from sessions.roster.views import children, consent, groups
from sessions.roster.views.class_lists import class_list, read_class_list

app_name = "roster"

urlpatterns = [
    path("groups/new/", groups.new_group, name="new-group"),
    path("groups/preview-names/", groups.preview_names, name="preview-names"),
    path("groups/class-list/", class_list, name="class-list"),
    path("groups/class-list/read/", read_class_list, name="read-class-list"),
    path("groups/<int:pk>/class-list/", class_list, name="class-list"),
    path("groups/<int:pk>/consent/", consent.consent_grid, name="consent"),
    path("groups/<int:pk>/edit/", groups.edit_group, name="edit-group"),
    path("groups/<int:pk>/share/", groups.share_group, name="share-group"),
    path("groups/<int:pk>/children/", groups.members, name="members"),
    path("groups/<int:pk>/children/join/", groups.join_group, name="join-group"),
    path("children/<int:pk>/settings/", children.edit_child, name="edit-child"),
    path("children/<int:pk>/goals/new/", children.new_goal, name="new-goal"),
    path("goals/<int:pk>/", children.edit_goal, name="edit-goal"),
    path("goals/<int:pk>/close/", children.close_goal, name="close-goal"),
]
