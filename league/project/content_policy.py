"""The content security policy. No page may run inline script, or load anything from another site."""

from django.http import HttpRequest, HttpResponse

from league.project.middleware import Handler

OWN, NONE = "'self'", "'none'"
SITE = {
    "default-src": NONE,
    "script-src": OWN,
    # Style attributes, but no <style>. Said this way round, a browser without `style-src-elem` still draws.
    "style-src": f"{OWN} 'unsafe-inline'",
    "style-src-elem": OWN,
    "img-src": OWN,
    "connect-src": OWN,
    "form-action": OWN,
    "base-uri": NONE,
    "frame-ancestors": NONE,
}
# Swagger UI's style sheet holds its icons.
API_DOCS = SITE | {"img-src": f"{OWN} data:"}
# Unfold's Alpine evaluates attributes, and its theme is a <style>.
ADMIN = API_DOCS | {"script-src": f"{OWN} 'unsafe-eval'", "style-src-elem": "", "font-src": OWN}
FRAMED = SITE | {"script-src": "", "connect-src": "", "form-action": NONE, "frame-ancestors": ""}


def _header(policy: dict[str, str]) -> str:
    return "; ".join(f"{directive} {sources}" for directive, sources in policy.items() if sources)


def state_content_policy(respond: Handler) -> Handler:
    """By address and not by content, since a 304 has none, and its headers replace those that were kept."""
    site, api_docs, admin, framed = map(_header, (SITE, API_DOCS, ADMIN, FRAMED))

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if getattr(response, "xframe_options_exempt", False):
            policy = framed
        elif request.path.startswith(("/admin/", "/join/", "/password/")):
            policy = admin
        else:
            policy = api_docs if request.path == "/api/v1/docs/" else site
        response["Content-Security-Policy"] = policy
        return response

    return middleware
