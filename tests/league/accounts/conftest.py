from urllib.parse import urlsplit

import pytest

from tests.environment import configure
from tests.factories import UserFactory
from tests.mailbox import SITE, Mailbox

SENDER = f"Tiltyard <tiltyard@{urlsplit(SITE).hostname}>"


@pytest.fixture
def mail_server(settings):
    """Mail is set up, and the server is down."""
    server = Mailbox()
    configure(settings, EMAIL_URL=f"smtp://127.0.0.1:{server.port}", EMAIL_FROM=SENDER)
    settings.EMAIL_BACKEND = "league.mail.smtp.EmailBackend"
    settings.PUBLIC_URL = SITE
    return server


@pytest.fixture
def mailbox(mail_server):
    with mail_server.running():
        yield mail_server


@pytest.fixture
def owner(db):
    return UserFactory(username="owner", email="owner@example.org")


@pytest.fixture
def rival(db):
    return UserFactory(username="rival", email="rival@example.org")
