from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_safe

from league.http_caching import revalidated
from league.models.pictures import Picture, PictureFile


@require_safe
def picture(request: HttpRequest, pk: int, size: str) -> HttpResponse:
    """A cache asks again each time, since a picture may be removed and a season made private."""
    picture = get_object_or_404(Picture.objects.visible_to(request.user), pk=pk)
    tag = {"ETag": f'"{picture.digest}-{size}"'}
    response = revalidated(request, HttpResponse(content_type="image/jpeg", headers=tag))
    if response.status_code == 200:
        response.content = getattr(get_object_or_404(PictureFile.objects.only(size), pk=pk), size)
    return response


urlpatterns = [
    path("pictures/<int:pk>.jpg", picture, {"size": "large"}, name="picture"),
    path("pictures/<int:pk>-small.jpg", picture, {"size": "small"}, name="picture-thumbnail"),
]
