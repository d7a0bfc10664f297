"""Acting only once on a form that is sent twice, as by a double click on a slow phone."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from league.models import Receipt

KEPT_FOR = timedelta(hours=1)


def ignore_double_submit(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Django masks the CSRF token afresh on each page, so the same fields twice are one page sent twice."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, *args, **kwargs)
        files = [(file.name, file.size) for _, chosen in request.FILES.lists() for file in chosen]
        sent = repr((request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files))
        with transaction.atomic():
            # The unique digest makes the second request wait here until the first has ended.
            receipt, new = Receipt.objects.get_or_create(digest=hashlib.sha256(sent.encode()).hexdigest())
            if not new:
                messages.info(request, "That form was sent twice, and has been acted on once.")
                return HttpResponseRedirect(receipt.location)
            response = view(request, *args, **kwargs)
            if isinstance(response, HttpResponseRedirect):
                receipt.location = response.url
                receipt.save()
            else:
                receipt.delete()
        Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
        return response

    return guarded
