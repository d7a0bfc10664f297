from tests.browser.pages import PASSWORD


def test_a_copied_link_takes_a_coach_to_a_draft_and_is_in_no_referer(visit):
    organiser = visit("organiser")
    organiser.context.grant_permissions(["clipboard-read", "clipboard-write"])
    organiser.wait_for_url("**/admin/")
    organiser.goto("/admin/league/invitation/add/")
    organiser.get_by_role("button", name="Make the link").click()
    organiser.wait_for_url("**/change/")
    organiser.get_by_role("button", name="Copy the link").click()
    organiser.get_by_text("Copied.").wait_for()
    link = organiser.evaluate("navigator.clipboard.readText()")

    coach, requests = visit(), []
    coach.on("request", lambda request: requests.append(request))
    coach.goto(link)
    for label, value in (
        ("Team name", "The Newts"),
        ("Username", "newt"),
        ("Password", PASSWORD),
        ("Type it again", PASSWORD),
    ):
        coach.get_by_label(label).fill(value)
    coach.get_by_role("button", name="Create my account").click()
    coach.get_by_text("You are the coach of The Newts.").wait_for()
    assert "/admin/league/team/" in coach.url
    assert not [request.url for request in requests if "/join/" in request.headers.get("referer", "")]
