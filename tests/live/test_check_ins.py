"""A check-in is kept from its first tap."""

from sessions.paperwork.review.services import set_check_in
from sessions.records.models import CheckIn
from sessions.roster.models import Child
from tests.live.rooms import Running


def stored():
    return [str(each) for each in CheckIn.objects.order_by("moment")]


def test_a_face_is_kept_while_its_size_is_still_asked_for(group):
    running = Running(group)
    running.console.do("step", step="check-in")
    maya = running.seat("Maya")
    asking = maya.html
    assert 'For you, <bdi class="player-name">Maya' in asking

    assert maya.do("check-in", moment="in", feeling="sad")["ok"]
    assert (stored(), maya.html) == (["sad"], asking)
    assert "picked a face" in running.console.html

    maya.do("check-in", moment="in", feeling="sad", size="4")
    maya.do("check-in", moment="in", feeling="sad")  # The first tap, overtaken on its way.
    assert stored() == ["sad, 4 of 5"]
    assert "Change my answer" in maya.html

    maya.do("check-in", moment="in", feeling="calm")
    assert (stored(), maya.html) == (["calm"], asking)


def test_a_childs_pages_show_a_face_without_a_size(group, client_of):
    running, maya = Running(group), Child.objects.get(name="Maya")
    running.seat("Maya").do("check-in", moment="in", feeling="worried")
    running.end()
    set_check_in(running.room.session, maya, "out", "calm", 2)
    client = client_of(group.owner)

    progress = client.get(f"/children/{maya.pk}/").text
    assert "<td>worried</td>" in progress
    assert ">worried</text>" in progress
    assert '"None"' not in progress
    assert 'class="change"' not in progress
