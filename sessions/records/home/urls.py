from django.urls import path

from sessions.records.home import plan_copies

urlpatterns = [
    path("groups/<int:pk>/plan/copy/", plan_copies.copy_plan, name="copy-plan"),
    path("groups/<int:pk>/plan/calendar.ics", plan_copies.calendar, name="plan-calendar"),
]
