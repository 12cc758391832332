from django.urls import path

from sessions.roster.views import children, groups

app_name = "roster"

urlpatterns = [
    path("groups/new/", groups.new_group, name="new-group"),
    path("groups/preview-names/", groups.preview_names, name="preview-names"),
    path("groups/<int:pk>/edit/", groups.edit_group, name="edit-group"),
    path("groups/<int:pk>/share/", groups.share_group, name="share-group"),
    path("groups/<int:pk>/children/", groups.members, name="members"),
    path("groups/<int:pk>/children/join/", groups.join_group, name="join-group"),
    path("children/<int:pk>/settings/", children.edit_child, name="edit-child"),
    path("children/<int:pk>/goals/new/", children.new_goal, name="new-goal"),
    path("goals/<int:pk>/", children.edit_goal, name="edit-goal"),
    path("goals/<int:pk>/close/", children.close_goal, name="close-goal"),
]
