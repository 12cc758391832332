from django.urls import path

from sessions.plans import views

app_name = "plans"

urlpatterns = [
    path("groups/<int:pk>/plan/", views.plan_page, name="plan"),
    path("groups/<int:pk>/plan/new/", views.new_plan, name="new-plan"),
    path("groups/<int:pk>/plan/remove/", views.remove_plan, name="remove-plan"),
    path("groups/<int:pk>/plan/add-week/", views.add_week, name="add-week"),
    path("groups/<int:pk>/plan/calendar.ics", views.calendar, name="calendar"),
    path("weeks/<int:pk>/", views.edit_week, name="week"),
    path("weeks/<int:pk>/date/", views.change_date, name="date"),
    path("weeks/<int:pk>/remove/", views.remove_week, name="remove-week"),
    path("groups/<int:pk>/plan/undo/", views.undo_missed, name="undo-missed"),
]
