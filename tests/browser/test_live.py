"""Two coaches play each game through the page, on phones, and the match reaches the standings."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, PHONE, fits_the_screen, press
from tests.live import verse
from tests.live_club import found_in
from tests.servers import program, wait_for


@pytest.fixture
def serve_arguments():
    return []


def challenge(page, where="Online"):
    page.goto("/play/")
    page.locator("a[href^='/play/fixtures/']").click()
    page.get_by_label(where).check()
    press(page, "Open the match")
    page.wait_for_url(re.compile(r"/play/\d+/"))


@pytest.fixture
def seated(installation, visit):
    """Red challenges, and Blue follows the notice on the desk."""

    def sit(game, accept="Accept", **options):
        found_in(installation, game, **options)
        red = visit("red")
        challenge(red)
        blue = visit("blue")
        blue.get_by_text("is challenged by").click()
        if accept:
            press(blue, accept)
        return red, blue

    return sit


def asked(*pages):
    """The page that has a prompt, once one has. None when the match is over."""

    def look():
        for page in pages:
            page.evaluate("document.querySelector('.skip-ahead')?.click()")
            state = page.locator("#live").evaluate("root => ({...root.dataset})")
            if state.get("prompt"):
                return [page]
            if state.get("state") in ("finished", "to_confirm"):
                return [None]
        return None

    return wait_for(look, "a prompt")[0]


def answered(page, act):
    live = page.locator("#live")
    prompt = live.get_attribute("data-prompt")
    act()
    expect(live).not_to_have_attribute("data-prompt", prompt)


def follow(page):
    answered(page, page.locator(".panel .go").click)


def tap(page, target):
    expect(page.locator(".panel")).not_to_have_attribute("aria-busy", "true")
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def hand_over(page, words):
    if page.locator(".hand-over").get_attribute("open") is None:
        page.get_by_text("Let the bot play").click()
    with page.expect_response(re.compile("/hand-over/")):
        page.get_by_label(words).first.click()


def check_standings(red, *others):
    for page in (red, *others):
        assert asked(page) is None
        expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()
        assert fits_the_screen(page)
    scores = [int(each) for each in red.locator(".score-line b").all_inner_texts()]
    teams = red.locator(".score-line span").all_inner_texts()
    table = red.request.get("/api/v1/seasons/winter/standings/").json()["standings"]
    played = {row["team"]["name"]: row["score_for"] for row in table if row["played"]}
    assert played == dict(zip(teams, scores, strict=True))
    red.get_by_role("link", name="Watch the replay").click()
    expect(red.get_by_text("Played live")).to_be_visible()
    expect(red.get_by_role("button", name="Step forward")).to_be_visible()


def test_live_joust(seated, visit):
    red, blue = seated("joust")
    watcher = visit()
    watcher.goto(red.url)
    aimed = set()
    while page := asked(red, blue):
        if (aim := page.get_by_role("button", name="Aim at the").first).is_visible():
            aim.click()
            expect(page.locator(".chosen-move")).to_contain_text(
                re.compile(r"Aim at the.*% You win the pass")
            )
            aimed.add(page)
        follow(page)
    assert aimed == {red, blue}
    check_standings(red, blue, watcher)


def test_live_rings(seated):
    red, blue = seated("rings")
    rolls = []
    while page := asked(red, blue):
        expect(page.locator(".chances")).to_contain_text("16.7% Skewered")
        rolls.append(page)
        follow(page)
    assert rolls == [red] * 6 + [blue] * 6
    check_standings(red, blue)


def test_live_slam(seated, visit):
    red, blue = seated("slam", accept=None)
    judge = visit("judge")
    judge.goto(red.url)
    press(judge, "Judge this match")
    for page in (red, blue):
        expect(page.get_by_text("judge judges")).to_be_visible()
        press(page, "I am here")
    poets = []
    for ruling in ("The verse stands", "Out: no insult"):
        poets.append(poet := asked(red, blue))
        expect(poet.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d"))
        poet.get_by_label("The verse").fill("<b>Seven short</b>")
        expect(poet.get_by_role("button", name="Speak")).to_be_disabled()
        poet.get_by_label("The verse").fill(text := f"<b>Hark</b>\n{verse(len(poets))}")
        poet.reload()
        expect(poet.get_by_label("The verse")).to_have_value(text)
        follow(poet)
        assert asked(judge)
        expect(judge.locator(".lines")).to_contain_text("<b>Hark</b>")
        press(judge, ruling)
        follow(judge)
    assert set(poets) == {red, blue}
    check_standings(red, blue, judge)


def pick_on_the_board(page):
    """Tap what is lit, through any narrowing, until that gives a whole move."""
    for _ in range(4):
        if not (lit := page.locator("[data-lit]")).count():
            return False
        tap(page, lit.nth(lit.count() // 2))
        expect(page.locator(".panel")).not_to_have_attribute("aria-busy", "true")
        if page.locator(".chosen-move").count():
            return not page.get_by_text("Suggested:").count()
    return False


def play_by_tapping(red, blue):
    """Until each has played a move that was picked on the board, and was not the suggested one."""
    tapped = set()
    while tapped != {red, blue}:
        page = asked(red, blue)
        if pick_on_the_board(page):
            tapped.add(page)
        elif page.get_by_text("Suggest a move").count():
            press(page, "Suggest a move")
        follow(page)


def finish_by_bot(red, blue):
    for page in (red, blue):
        hand_over(page, "The rest of the match")
    check_standings(red, blue)


def test_live_quidditch(seated):
    red, blue = seated("quidditch")
    for page in (red, blue):
        hand_over(page, "Setting up")
    play_by_tapping(red, blue)
    finish_by_bot(red, blue)


def test_live_hexball(seated):
    red, blue = seated("hexball")
    for page in (red, blue):
        hand_over(page, "Setting up")
    play_by_tapping(red, blue)
    finish_by_bot(red, blue)


def test_live_rings_at_the_table(installation, visit):
    found_in(installation, "rings", table=True)
    keeper = visit("red")
    challenge(keeper, "At the table")
    assert asked(keeper)
    answered(keeper, lambda: tap(keeper, keeper.locator("[data-cell='6']")))
    expect(keeper.locator(".score-line b").first).to_have_text("3")
    answered(keeper, lambda: press(keeper, "Take back"))
    expect(keeper.locator(".score-line b").first).to_have_text("0")
    expect(keeper.locator(".lines")).to_contain_text("red took back an entry: On the 6")
    answered(keeper, lambda: press(keeper, "Let the server roll"))
    expect(keeper.get_by_role("button", name="Take back")).to_be_hidden()
    while asked(keeper):
        answered(keeper, keeper.get_by_role("button", name="On the 5").click)
    press(keeper, "Confirm the result")
    other = visit("blue")
    other.get_by_text("Confirm the result of").click()
    press(other, "Confirm the result")
    check_standings(keeper, other)


# A finger lands twice on one spot, the second time just as the next prompt is drawn there.
TAP_AGAIN_AT_THE_NEXT_PROMPT = """root => new MutationObserver((_, watching) => {
    if (root.dataset.prompt === root.before) return;
    watching.disconnect();
    root.querySelector(".keypad button").click();
}).observe(Object.assign(root, {before: root.dataset.prompt}), {attributeFilter: ["data-prompt"]})"""


def sign_in(page):
    page.get_by_label("Username").fill("red")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()


def test_the_keypad_outlasts_double_taps_a_cut_network_and_an_ended_sign_in(installation, visit):
    found_in(installation, "joust", table=True)
    # Not a page of `visit`'s, since every request that fails is an error in the console.
    site = visit()
    site.goto("/")
    phone = site.context.browser.new_context(base_url=site.url, viewport=PHONE)
    keeper = phone.new_page()
    keeper.goto("/admin/")
    sign_in(keeper)
    challenge(keeper, "At the table")
    entry, trouble = keeper.locator(".take-back .die"), keeper.get_by_role("alert")

    asked(keeper).locator("#live").evaluate(TAP_AGAIN_AT_THE_NEXT_PROMPT)
    answered(keeper, lambda: press(keeper, "2"))
    expect(keeper.locator(".panel")).to_have_attribute("aria-busy", "false")
    expect(entry).to_have_text(["2"])
    faces = iter("616")
    while "after any knocks" not in asked(keeper).locator(".question").inner_text():
        answered(keeper, lambda: press(keeper, next(faces)))

    press(keeper, "3")
    phone.set_offline(True)
    press(keeper, "4")
    expect(trouble).to_contain_text("that will be sent")
    expect(keeper.locator(".slots .die")).to_have_text(["3", "4"])
    answered(keeper, lambda: phone.set_offline(False))
    expect(entry).to_have_text(["3", "4"])
    expect(trouble).to_be_hidden()

    # The server takes this one, and its reply is lost.
    keeper.route("**/answer/*", lambda route: (route.fetch(), route.abort()), times=1)
    press(keeper, "1")
    answered(keeper, lambda: press(keeper, "2"))
    expect(entry).to_have_text(["1", "2"])
    expect(trouble).to_be_hidden()

    phone.clear_cookies(name="sessionid")
    expect(trouble).to_contain_text("You are signed out")
    other_tab = phone.new_page()
    other_tab.goto(trouble.get_by_role("link", name="Sign in again").get_attribute("href"))
    sign_in(other_tab)
    expect(other_tab).to_have_url(keeper.url)
    other_tab.close()
    expect(trouble).to_be_hidden()
    while "after any knocks" not in asked(keeper).locator(".question").inner_text():
        answered(keeper, lambda: press(keeper, "Let the server roll"))
    for first, second in ("11", "66"):
        press(keeper, first)
        answered(keeper, lambda: press(keeper, second))  # noqa: B023
    expect(keeper.locator(".lines")).to_contain_text("unhors")

    keeper.goto("/play/")
    keeper.locator("a[href$='/quidditch/']").click()
    keeper.get_by_label("At the table").check()
    press(keeper, "Open the match")
    while not asked(keeper).locator(".keypad").count():
        follow(keeper)
    keeper.reload()
    expect(keeper.locator(".keypad")).to_be_in_viewport(ratio=1)
    assert keeper.locator(".pitch .chalk").bounding_box()["width"] > PHONE["width"] * 0.6


@pytest.mark.parametrize(
    ("address", "paper", "pages"), [("", "A4", 1), ("", "Letter", 1), ("?halves", "A4", 2)]
)
def test_the_ring_target_prints_at_8_inches(address, paper, pages, visit, tmp_path):
    page = visit()
    page.goto(f"/play/target/{address}")
    page.pdf(path=tmp_path / "target.pdf", format=paper, prefer_css_page_size=bool(address))
    subprocess.run(
        [program("pdftoppm"), "-gray", "-r", "100", "target.pdf", "page"], cwd=tmp_path, check=True
    )
    printed = sorted(tmp_path.glob("page*.pgm"))
    assert len(printed) == pages
    for each in printed:
        _, size, _, dots = each.read_bytes().split(b"\n", 3)
        width = int(size.split()[0])
        inked = [at % width for at, shade in enumerate(dots) if shade < 128]
        # In hundredths of an inch. The rim's own line is 2 thick.
        assert max(inked) - min(inked) == pytest.approx(801, abs=2)
