from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from league.heraldry.coats import read_code
from league.heraldry.drawing import draw

A_YEAR = 365 * 24 * 60 * 60


@require_safe
@cache_control(public=True, max_age=A_YEAR, immutable=True)
def picture(request: HttpRequest, code: str) -> HttpResponse:
    coat = read_code(code)
    if coat is None:
        raise Http404
    return HttpResponse(draw(coat), content_type="image/svg+xml; charset=utf-8")


urlpatterns = [path("arms/<slug:code>.svg", picture, name="arms")]
