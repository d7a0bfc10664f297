"""Every browser test fails on a breach of the policy. This one visits what the others pass by."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

INLINE_SCRIPT = """() => new Promise(done => {
    addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
    window.ran = () => done("it ran");
    document.body.append(Object.assign(document.createElement("script"), {text: "ran()"}));
})"""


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
