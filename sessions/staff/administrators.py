from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.core.exceptions import PermissionDenied

from sessions.staff.models import StaffRequest

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def for_administrators(
    view: Callable[Concatenate[StaffRequest, Arguments], Answer],
) -> Callable[Concatenate[StaffRequest, Arguments], Answer]:
    @wraps(view)
    def checked(
        request: StaffRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        if not request.user.is_superuser:
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return checked
