from threading import Event

import standardwebhooks

from league.models.webhooks import new_secret
from tests.installation import Installation, get_json
from tests.receiver import receiving
from tests.servers import PATIENCE_SECONDS, wait_for

HOOKS = """
from league.models import Webhook
for url in {urls!r}:
    Webhook.objects.create(name="Bot", url=url, format="json", secret={secret!r})
"""


def test_the_worker_plays_and_delivers_while_one_receiver_hangs_and_then_catches_that_one_up(tmp_path):
    secret, released = new_secret(), Event()

    def hang(_):
        released.wait(PATIENCE_SECONDS)
        return 503

    def results(receiver):
        events = {each["id"]: each for each in receiver.events if each["type"] == "result.recorded"}
        return [each["data"] for each in events.values()]

    with (
        receiving() as quick,
        receiving() as slow,
        Installation(tmp_path / "data", TILTYARD_PRIVATE_WEBHOOKS="1").migrated() as installation,
    ):
        # However long the machine takes, each try hangs until the test lets go.
        slow.answers = [hang] * 100
        address = installation.serve()
        installation.python(HOOKS.format(urls=[slow.url, quick.url], secret=secret))
        installation.run("demo", "--slug", "one", "--teams", 2, "--games", "rings", "--due")
        wait_for(lambda: slow.received, "the first try")
        installation.run("demo", "--slug", "two", "--teams", 3, "--games", "rings", "--due")
        wait_for(lambda: len(results(quick)) == 4, "the results")
        assert len(results(slow)) == 1
        slow.answers.clear()
        released.set()
        wait_for(lambda: len(results(slow)) == 4, "the retry")
        wait_for(lambda: "standings.changed" in {each["type"] for each in quick.events}, "a table")
        feed = get_json(f"{address}/api/v1/events/")["results"]
        assert results(slow) == results(quick) == [each["data"] for each in feed]
        for got in quick.received:
            assert standardwebhooks.Webhook(secret).verify(got.body, dict(got.headers))
        assert "Traceback" not in installation.output
        assert "s3cret" not in installation.output
