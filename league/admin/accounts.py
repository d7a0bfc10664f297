from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm

from league.admin.base import OrganiserAdmin
from league.models import User
from league.present import touch_tables

PERSON = ("first_name", "last_name", "email", "is_superuser")


@admin.register(User)
class AccountAdmin(UserAdmin[User], OrganiserAdmin):  # type: ignore[misc]
    place_in_menu, icon = 90, "person"
    form, add_form, change_password_form = UserChangeForm, UserCreationForm, AdminPasswordChangeForm
    fieldsets = ((None, {"fields": ("username", "password", *PERSON, "is_active")}),)
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", *PERSON)}),)
    list_display = ("username", "first_name", "last_name", "organiser", "is_active")
    list_filter = ()

    @admin.display(boolean=True)
    def organiser(self, user: User) -> bool:
        return user.is_superuser

    def get_form(
        self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        form.base_fields["first_name"].help_text = "The site shows this name, or else the username."
        field = form.base_fields["is_superuser"]
        field.label, field.help_text = "Organiser", "Runs the league. Any other account is a coach's."
        if obj == request.user:
            # Otherwise the only organiser could lock everyone out.
            field.disabled = form.base_fields["is_active"].disabled = True
        return form

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save()
        touch_tables(obj.teams.all())
