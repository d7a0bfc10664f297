from league.accounts.invitations import invite, path_of, revoke
from league.admin.accounts.invitations import qr_code
from league.admin.base import admin_url


def test_an_invitation_shows_its_link_as_a_code_until_it_is_revoked(organiser, signed_in):
    invitation, client = invite(kind="organiser", by=organiser), signed_in(organiser)
    code = qr_code(f"http://testserver{path_of(invitation)}")
    assert code.startswith("<svg viewBox")
    assert code in client.get(admin_url(invitation)).text
    revoke(invitation=invitation, by=organiser)
    assert "qr-code" not in client.get(admin_url(invitation)).text
