from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from matches.site.manual.files import PICTURE_TYPES, root, served_files
from matches.site.manual.pages import read_page
from matches.site.manual.search import search

MOST_HITS = 30


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    if query := request.GET.get("q", "").strip():
        hits = search(query)
        context = {"query": query, "hits": hits[:MOST_HITS], "found": len(hits)}
        return render(request, "site/manual/search.html", context)
    return render(request, "site/manual/page.html", {"page": read_page("docs/README.md")})


@require_safe
def page_or_picture(request: HttpRequest, rest: str) -> HttpResponse:
    files = served_files()
    if f"{request.path}/" in files:
        return redirect(f"{request.path}/", permanent=True)
    if not (name := files.get(request.path)):
        raise Http404
    file = root() / name
    if file.suffix in PICTURE_TYPES:
        response = HttpResponse(file.read_bytes(), content_type=PICTURE_TYPES[file.suffix])
        patch_cache_control(response, max_age=60 * 60)
        return response
    page = read_page(name)
    parts = [section for section in page.sections if section.level == 2]
    return render(request, "site/manual/page.html", {"page": page, "parts": parts})


urlpatterns = [
    path("manual/", contents, name="manual"),
    path("manual/<path:rest>", page_or_picture),
]
