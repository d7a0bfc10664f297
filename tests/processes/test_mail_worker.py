import socket

from tests.installation import Installation, get_json
from tests.mailbox import Mailbox
from tests.servers import PATIENCE_SECONDS, wait_for

# With https, the server would answer only through a proxy.
SITE = "http://league.example.org"
LEAGUE = """
from datetime import timedelta
from tests.factories import *
season = SeasonFactory()
own = approved(season, "Reds", coach=UserFactory(email="owner@example.org"))
fixture(own, approved(season, "Blues", npc=True), due=timedelta(hours=5))
"""


def test_the_worker_plays_on_while_the_mail_server_hangs_and_mails_once_it_is_back(tmp_path):
    mailbox = Mailbox()
    settings = {
        "EMAIL_URL": f"smtp://127.0.0.1:{mailbox.port}",
        "EMAIL_FROM": "Our Club <club@example.org>",
        "TILTYARD_URL": SITE,
    }
    with Installation(tmp_path / "data", **settings).migrated() as installation:
        with socket.create_server(("127.0.0.1", mailbox.port)) as silent:
            silent.settimeout(PATIENCE_SECONDS)
            address = installation.serve()
            installation.python(LEAGUE)
            with silent.accept()[0]:
                installation.run("demo", "--teams", 2, "--games", "joust", "--due")
                wait_for(lambda: installation.count("matches_result"), "a result")
                assert get_json(f"{address}/api/v1/seasons/demo/standings/")["standings"][0]["played"] == 1
                assert installation.count("league_letter WHERE sent") == 0
        with mailbox.running():
            wait_for(lambda: installation.count("league_letter WHERE sent") == 2, "the mail")
        assert sorted(subject[:16] for subject in mailbox.subjects) == [
            "Reds meets Blues",
            "The roster of Re",
        ]
        assert mailbox.messages[0]["From"] == settings["EMAIL_FROM"]
        assert f"{SITE}/join/" in installation.output
        assert "Traceback" not in installation.output
