"""What holds for every address under /api/, even where no view is reached."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.gzip import gzip_page

from api.http.limits import STATED
from league.project.middleware import Handler

# Room for the largest roster file.
LARGEST_BODY = 6 * 1024 * 1024
DETAILS = {
    400: "The request cannot be read. Check its Host header, and the size and form of its body.",
    404: "There is no such route. /api/v1/ lists them.",
    413: f"The body is over the limit of {LARGEST_BODY // 1024**2} MB.",
    500: "Something went wrong on the server. Its log has the cause.",
    503: "The database cannot be used just now, and nothing was saved. Try again later.",
}


def _too_large(request: HttpRequest) -> bool:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return length.isdecimal() and (len(length) > 12 or int(length) > LARGEST_BODY)


def _as_json(page: HttpResponse) -> HttpResponse:
    """Django's own refusals, and its 500, are pages."""
    detail = DETAILS.get(page.status_code, f"{page.reason_phrase}.")
    kept = {name: value for name, value in page.items() if not name.lower().startswith("content-")}
    return JsonResponse({"detail": detail}, status=page.status_code, headers=kept)


def keep_to_protocol(respond: Handler) -> Handler:
    # Only here: the compressed size of a page could give away a secret in its form.
    respond_compressed = gzip_page(respond)

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/api/"):
            return respond(request)
        response = HttpResponse(status=413) if _too_large(request) else respond_compressed(request)
        if response.status_code >= 400:
            if not response.get("Content-Type", "").startswith("application/json"):
                response = _as_json(response)
            # A kept 404 would hide a private season from its members, or one that has just been made.
            response["Cache-Control"] = "no-store"
        elif response.status_code == 301 and request.method not in ("GET", "HEAD"):
            # The final slash was left out. After a 301, a client would drop the body and read instead.
            response.status_code = 308
        for name, value in request.META.get(STATED, {}).items():
            response[name] = value
        return response

    return middleware
