from django.urls import path

from league.admin.accounts import sign_in as views

urlpatterns = [
    # In front of the admin's own sign-in page, whose address it shares.
    path("admin/login/", views.sign_in),
    path("join/<str:token>/", views.join, name="join"),
    path("password/", views.forgotten, name="forgotten"),
    path("password/<int:user_id>/<str:token>/", views.reset, name="reset"),
]
