import pytest

from questions.starter_decks import install_starter_decks
from sessions.demo import open_screens
from sessions.records.models import Rating, Session


@pytest.mark.slow
def test_the_demo_is_in_week_7_of_8_with_everything_filled_in(db, client_of):
    install_starter_decks()
    screens = open_screens("royal-rage")
    ratings = Rating.objects.count()

    assert open_screens("royal-rage") == screens
    assert Rating.objects.count() == ratings
    *past, today = Session.objects.order_by("started_at")
    assert [session.week_label for session in past] == [f"Week {n} of 8" for n in range(1, 7)]
    assert (today.week_label, today.ended_at) == ("Week 7 of 8", None)
    group = today.group
    assert group.minutes_owed.count() == 2
    assert all(m.child.student_id and m.consent == "given" for m in group.memberships.all())
    results = client_of(screens.facilitator).get(f"/groups/{group.pk}/results/")
    assert [rater for rater, *_ in results.context["raters"]] == ["child", "teacher", "parent"]
    assert "Office referrals" in results.text
