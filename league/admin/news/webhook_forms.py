from typing import Any

from django import forms

from league.errors import LeagueError
from league.models import Webhook
from league.notify.webhooks.targets import allowed_addresses, read_target

KINDS = ("results", "standings", "deaths", "feuds", "pairings", "announcements")
DISCORD_HOSTS = (".discord.com", ".discordapp.com")


def refusal_of(url: str) -> str:
    """Why nothing may be sent there, or "". It asks DNS, which can take seconds."""
    try:
        allowed_addresses(read_target(url.strip()))
    except LeagueError as error:
        return str(error)
    return ""


class WebhookForm(forms.ModelForm[Webhook]):
    # The `refusal_of` the posted address, which the admin sets on the class that it makes for a request.
    refusal: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["url"].widget.attrs.update(autocomplete="off", inputmode="url", spellcheck="false")
        season: Any = self.fields["season"]
        season.empty_label = "Every season"
        season.label_from_instance = lambda each: each.name + " (private)" * (not each.public)

    def clean(self) -> None:
        given = self.cleaned_data
        if "url" in given:
            try:
                self._check_address()
            except LeagueError as error:
                self.add_error("url", str(error))
        if (season := given.get("season")) and not season.public and not given["private_seasons"]:
            self.add_error(
                "private_seasons", f"{season} is private. Tick this to send its news all the same."
            )
        if not any(given[kind] for kind in KINDS):
            self.add_error(None, "Tick at least one kind of news. To stop it for a while, turn it off.")

    def _check_address(self) -> None:
        given = self.cleaned_data
        target = read_target(given["url"])
        if f".{target.host}".endswith(DISCORD_HOSTS) and given.get("format") == Webhook.Format.JSON:
            self.add_error("format", "This address is Discord's, so choose messages in a Discord channel.")
        # One whose server has vanished can still be turned off.
        if self.refusal and (given["active"] or "url" in self.changed_data):
            raise LeagueError(self.refusal)
