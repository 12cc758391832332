"""Taking a tablet's link away, without dropping words that the child had already sent."""

from collections.abc import Iterable

from sessions.live.models import DeadLink, Device
from sessions.live.room import LiveRoom


def remove_devices(room: LiveRoom, devices: Iterable[Device]) -> None:
    removed = [room.devices.pop(device.slug) for device in list(devices)]
    DeadLink.objects.exclude(pk__in=DeadLink.objects.recent()).delete()
    DeadLink.objects.bulk_create(
        DeadLink(slug=device.slug, key=device.key, seat_id=device.seat_id)
        for device in removed
        if device.seat_id
    )
    Device.objects.filter(pk__in=[device.pk for device in removed]).delete()
