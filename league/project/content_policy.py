"""The looser content security policy of the admin. Every other page has that of the settings."""

from csp.constants import SELF, UNSAFE_EVAL
from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponseBase

# Unfold's Alpine evaluates attributes, and its theme is a <style>.
ADMIN = {
    "script-src": [SELF, UNSAFE_EVAL],
    "style-src-elem": None,
    "img-src": [SELF, "data:"],
    "font-src": [SELF],
}


class ContentPolicy(CSPMiddleware):
    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        if request.path.startswith(("/admin/", "/join/", "/password/")):
            return PolicyParts(replace=ADMIN)
        return super().get_policy_parts(request, response, report_only)
