from django.urls import path

from sessions.backups import views, welcome

urlpatterns = [
    path("settings/backups/", views.backups, name="backups"),
    path("settings/backups/place/", views.choose_a_place, name="backup-place"),
    path("settings/backups/elsewhere/", views.kept_elsewhere, name="kept-elsewhere"),
    path("settings/backups/now/", views.back_up_now, name="back-up-now"),
    path("settings/backups/passphrase/", views.sheet, name="backup-passphrase"),
    path("settings/backups/passphrase/new/", views.new_sheet, name="new-backup-passphrase"),
    path("settings/backups/passphrase/check/", views.type_it_back, name="check-backup-passphrase"),
    path("welcome/<slug:token>/restore/", welcome.restore, name="restore"),
    path("welcome/<slug:token>/mend/", welcome.mend, name="mend"),
]
