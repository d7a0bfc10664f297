"""Whether this installation sends mail."""

from django.conf import settings

from league.errors import LeagueError

NO_PUBLIC_ADDRESS = (
    "No mail is sent, because TILTYARD_URL is not set. Links in mail need the site's public address, "
    "such as TILTYARD_URL=https://league.example.org."
)


def mail_is_on() -> bool:
    return bool(settings.MAIL_SERVER_SET and settings.PUBLIC_URL)


def mail_problem() -> str:
    """What is missing, if mail is half set up."""
    return NO_PUBLIC_ADDRESS if settings.MAIL_SERVER_SET and not settings.PUBLIC_URL else ""


def require_mail() -> None:
    if not mail_is_on():
        raise LeagueError(mail_problem() or "This league sends no mail, because EMAIL_URL is not set.")
