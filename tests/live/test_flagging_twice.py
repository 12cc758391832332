from sessions.records.models import Concern


def test_flagging_again_reopens_a_concern_until_something_is_written_in_it(running):
    console = running.console
    assert console.do("flag")["open"] == console.do("flag")["open"]

    console.do("concern-words", concern=Concern.objects.get().pk, text="He hits")
    console.do("flag")
    console.do("flag", seat=running.seat_pk("Theo"))

    assert Concern.objects.count() == 3
