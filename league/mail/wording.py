"""What each letter says. All are plain text, and their links begin with TILTYARD_URL."""

from email.header import Header
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse

from league.accounts.invitations import path_of
from league.accounts.passwords import reset_path
from league.links import notice_path
from league.models import Invitation, Letter, Notice, User

LONGEST_SUBJECT = 150


def message_of(letter: Letter) -> EmailMessage | None:
    """None if there is no longer anything to say, or anybody to say it to."""
    user, invitation = letter.user, letter.invitation
    if invitation and not invitation.problem:
        address, (subject, *paragraphs) = letter.address, _invitation(invitation)
    elif user and user.is_active and user.email and (user.wants_mail or not letter.notice):
        address, (subject, *paragraphs) = (
            user.email,
            _notice(letter.notice) if letter.notice else _reset(user),
        )
    else:
        return None
    headers = {
        # The same on every try, so that a mailbox can drop the copy that a crash might cause.
        "Message-ID": f"<{letter.message_id}@{urlsplit(settings.PUBLIC_URL).hostname}>",
        "Auto-Submitted": "auto-generated",
    }
    body = "\n\n".join(filter(None, paragraphs)) + "\n"
    return EmailMessage(_as_header(subject), body, to=[address], headers=headers)


def _as_header(text: str) -> str:
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    if len(line) > LONGEST_SUBJECT:
        line = line[: LONGEST_SUBJECT - 1] + "…"
    # A mail reader would decode a name that looks like an encoded word, unless it is encoded itself.
    return " ".join(Header(line, "utf-8").encode().split()) if "=?" in line else line


def _notice(notice: Notice) -> list[str]:
    own_page = settings.PUBLIC_URL + reverse("admin:league_user_own")
    link = settings.PUBLIC_URL + notice_path(notice)
    return [notice.text, f"{notice.text}.", notice.detail, link, f"To turn these mails off: {own_page}"]


def _invitation(invitation: Invitation) -> list[str]:
    ends = invitation.expires_at.astimezone(invitation.season.zone if invitation.season else None)
    return [
        str(invitation),
        f"{invitation.by} invites you to a league on Tiltyard. {invitation}:",
        settings.PUBLIC_URL + path_of(invitation),
        f"The link works until {ends.day} {ends:%B %Y}.",
    ]


def _reset(user: User) -> list[str]:
    return [
        "A new password for Tiltyard",
        f"Your username is {user.username}. Choose a new password here:",
        settings.PUBLIC_URL + reset_path(user),
        "The link works once, and for a day. If you did not ask for it, you need do nothing.",
    ]
