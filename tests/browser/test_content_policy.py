"""Every browser test fails on a breach of the policy. This one visits what the others pass by."""

from playwright.sync_api import expect

from tests.servers import wait_for

INLINE_SCRIPT = """() => new Promise(done => {
    addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
    window.ran = () => done("it ran");
    document.body.append(Object.assign(document.createElement("script"), {text: "ran()"}));
})"""

# As WCAG reckons it, against the nearest background that is not clear.
CONTRAST = """node => {
    const parts = colour => colour.match(/[\\d.]+/g).map(Number);
    const light = colour => [0.2126, 0.7152, 0.0722].reduce(
        (sum, weight, at) => sum + weight * ((parts(colour)[at] / 255 + 0.055) / 1.055) ** 2.4, 0.05);
    let ground = node;
    while (parts(getComputedStyle(ground).backgroundColor)[3] < 1) ground = ground.parentElement;
    const ratio = light(getComputedStyle(node).color) / light(getComputedStyle(ground).backgroundColor);
    return Math.max(ratio, 1 / ratio);
}"""


def links(page, selector):
    return sorted(set(page.locator(selector).evaluate_all("all => all.map(link => link.pathname)")))


def test_the_policy_stops_inline_script_and_nothing_that_the_pages_need(visit, tmp_path):
    page = visit("organiser", phone=False)
    page.wait_for_url("**/admin/")
    lists = links(page, "#nav-sidebar-apps a[href^='/admin/']")
    assert len(lists) > 8
    for path in lists:
        page.goto(path)
        for row in links(page, "#result_list tbody a[href$='/change/']")[:1]:
            page.goto(row)

    page.goto("/admin/league/team/")
    page.goto(links(page, "#result_list tbody a[href$='/change/']")[0])
    page.goto(links(page, "a[href$='/sheet/']")[0])
    page.evaluate("addEventListener('beforeprint', () => document.title = 'printing')")
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printing")

    page.goto("/api/v1/docs/")
    page.locator(".opblock-summary[class*=get]", has=page.locator("[data-path='/api/v1/seasons/']")).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("The Tourney of Ashes")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html.dark-mode")).to_have_count(int(scheme == "dark"))
        wait_for(lambda: page.evaluate("!document.getAnimations().length"), "the colours to change")
        for words in (".info .title", ".info .url", ".opblock-tag a", ".opblock-summary-path a"):
            assert page.locator(words).first.evaluate(CONTRAST) > 4.5, (scheme, words)

    site = page.url.partition("/api/")[0]
    club = tmp_path / "club.html"
    club.write_text(f'<iframe src="{site}/seasons/demo/embed/"></iframe>')
    page.goto(club.as_uri())
    expect(page.frame_locator("iframe").locator("tbody tr")).to_have_count(12)
    visit().goto("/password/")

    unwatched = page.context.browser.new_page()
    for path in ("/", "/admin/login/"):
        unwatched.goto(site + path)
        assert unwatched.evaluate(INLINE_SCRIPT) == "script-src-elem"
