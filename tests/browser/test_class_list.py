"""From the school's export to printed slips and a plan, as a counselor goes."""

from playwright.sync_api import expect

from sessions.plans.models import Week
from sessions.roster.models import Child, Group, Membership
from tests.chromium import assert_accessible
from tests.plans.planning import planned
from tests.server import sign_in

THIRD_GRADERS = ["Juno", "Pax", "José", "Imani", "Theo", "Wren"]
EXPORT = "ID,First name,Last name,Grade,Lunch\n90,Otto,Lind,4,Reduced\n" + "".join(
    f"{number},{name},Park,3,Reduced\n" for number, name in enumerate([*THIRD_GRADERS, "Ivy"], 71)
)


def test_six_slips_and_a_plan_take_under_25_clicks(server, new_page, owner):
    page, clicks = new_page(), []
    sign_in(page, server, owner)
    page.goto(server.url)

    def click(role, name):
        page.get_by_role(role, name=name).first.click()
        clicks.append(name)

    click("link", "from a class list")
    file = {"name": "school.csv", "mimeType": "text/csv", "buffer": EXPORT.encode()}
    page.get_by_label("The school’s export").set_input_files(file)
    clicks += ["Choose file", "school.csv", "Open"]
    page.get_by_label("Only grade").select_option("3")
    clicks += ["Only grade", "3"]
    expect(page.get_by_role("checkbox", name="Otto")).to_have_count(0)
    for name in THIRD_GRADERS:
        click("checkbox", name)
    click("textbox", "Group name")
    page.keyboard.type("Owls")
    assert_accessible(page)
    kept = page.evaluate("JSON.stringify([sessionStorage, localStorage])")
    assert not any(word in kept for word in ("Reduced", "Otto", "Ivy"))
    click("button", "Make the group")

    click("link", "Make a plan")
    click("radio", "Worry")
    page.get_by_label("At", exact=True).fill("10:30")
    clicks.append("At")
    click("button", "Make the plan")

    click("link", "Letters home")
    assert_accessible(page)
    click("button", "Print")
    expect(page.get_by_role("article")).to_have_count(6)
    expect(page.get_by_role("article").first).to_contain_text("at 10:30 a.m.")
    page.evaluate("() => { window.print = () => (document.title = 'Printed') }")
    click("button", "Print")
    expect(page).to_have_title("Printed")
    clicks.append("Print, in the browser's dialog")

    assert list(Membership.objects.order_by("pk").values_list("child__name", "consent")) == [
        (name, "sent") for name in THIRD_GRADERS
    ]
    assert Week.objects.count() == 6
    assert len(clicks) < 25, clicks


def test_a_reload_does_not_say_that_a_pasted_list_is_back(server, new_page, owner):
    page = new_page()
    sign_in(page, server, owner)
    page.goto(server.url)
    page.get_by_role("link", name="from a class list").first.click()
    page.locator("#source textarea").fill(EXPORT)
    page.get_by_label("Group name").fill("Owls")

    page.reload()

    expect(page.get_by_label("Group name")).to_have_value("Owls")
    expect(page.locator("#source textarea")).to_be_empty()
    expect(page.get_by_text("What you were typing is back")).to_have_count(0)


def test_a_row_is_a_known_child_only_when_chosen(server, new_page, owner, group):
    Child.objects.filter(name="Maya").update(legal_name="Maya Lopez", grade="2")
    Child.objects.filter(name="Theo").update(student_id="4402", grade="2")
    page = new_page()
    sign_in(page, server, owner)
    page.goto(f"{server.url}/groups/class-list/")
    page.locator("#source textarea").fill("ID,Name,Grade\n4401,Maya Lopez,3\n4402,Ivy Park,3")

    page.get_by_role("button", name="Check all shown").click()
    expect(page.locator("#doubted")).to_have_text("Maya, Ivy")
    page.get_by_label("Who is Maya Lopez?").select_option(index=1)
    expect(page.locator("#doubted")).to_have_text("Ivy")
    assert_accessible(page)
    page.get_by_label("Group name").fill("Owls")
    page.get_by_role("button", name="Make the group").click()

    expect(page.get_by_text("of whom 1 was yours already")).to_be_visible()
    grades = dict(Child.objects.values_list("name", "grade"))
    assert grades == {"Maya": "3", "Theo": "2", "Imani": "", "Ivy": "3"}


def test_a_left_out_row_comes_back_and_known_children_move_up(server, new_page, owner, group):
    Child.objects.filter(name="Maya").update(student_id="4411", grade="6")
    Child.objects.filter(name="Theo").update(legal_name="Theo Park", grade="6")
    planned(group, weeks_ago=20)
    page = new_page()
    sign_in(page, server, owner)
    page.goto(f"{server.url}/groups/class-list/")
    page.locator("#source textarea").fill(
        "ID,Name,Grade,Status\n4411,Maya Lopez,7,Active\n4412,Theo Park,7,Active\n"
        "4413,Ivy Lind,7,Visiting"
    )

    expect(page.get_by_role("button", name="Only save the changes")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Ivy")).to_have_count(0)
    page.get_by_label("Update Theo Park").check()
    page.get_by_label("Show what was left out").check()
    page.get_by_role("checkbox", name="Ivy").check()
    expect(page.locator("#id_age_band option").first).to_have_text("From their grades: 12 to 14")
    assert_accessible(page)
    page.get_by_label("Group name").fill("Larks")
    page.get_by_role("button", name="Make the group").click()
    page.get_by_label(group.name).check()
    assert_accessible(page)
    page.get_by_role("button", name="Archive the checked groups").click()

    expect(page.get_by_role("heading", name="Larks")).to_be_visible()
    grades = dict(Child.objects.values_list("name", "grade"))
    assert grades == {"Maya": "7", "Theo": "7", "Imani": "", "Ivy": "7"}
    assert Group.objects.get(pk=group.pk).archived_at
