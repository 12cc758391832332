import pytest
from django.core.management import CommandError, call_command

from sessions.staff import accounts, guesses
from tests.factories import PASSWORD
from tests.staff.steps import (
    NEW_PASSWORD,
    NEW_PASSWORD_TWICE,
    is_signed_in,
    new_browser,
    recovery_code_in,
    sign_in,
)


@pytest.fixture
def code(owner):
    return accounts.new_recovery_code(owner)


@pytest.fixture
def type_at_prompts(monkeypatch):
    def answer(*lines):
        answers = iter(lines)
        prompt = "sessions.staff.management.commands.reset_password.getpass"
        monkeypatch.setattr(prompt, lambda question: next(answers))

    return answer


def recovers(code, username="owner"):
    client = new_browser()
    client.post("/forgot-password/", {"username": username, "code": code, **NEW_PASSWORD_TWICE})
    return is_signed_in(client)


def password_works(password):
    return sign_in(new_browser(), "owner", password).status_code == 302


def test_a_recovery_code_sets_a_password_once_and_is_replaced(client, client_of, owner, code):
    elsewhere = client_of(owner)
    sloppy = {"username": "Owner", "code": code.lower().replace("-", " ")}
    response = client.post("/forgot-password/", sloppy | NEW_PASSWORD_TWICE)

    assert is_signed_in(client)
    assert not is_signed_in(elsewhere)
    assert password_works(NEW_PASSWORD)
    assert not password_works(PASSWORD)
    assert not recovers(code)
    assert recovers(recovery_code_in(response.text))


def test_a_code_opens_only_its_own_active_account(owner, colleague, code):
    assert not recovers(code, "colleague")
    assert not recovers("-", "colleague")
    owner.is_active = False
    owner.save()
    assert not recovers(code)
    owner.refresh_from_db()
    assert owner.check_password(PASSWORD)


def test_guessing_codes_is_limited(code):
    for _ in range(guesses.TRIES):
        recovers("WRONG")
    assert not recovers(code)


def test_being_locked_out_of_the_password_does_not_block_the_code(code):
    for _ in range(guesses.TRIES):
        password_works("forgotten")
    assert recovers(code)


def test_changing_the_password_signs_out_only_other_browsers(client_of, owner):
    here, elsewhere = client_of(owner), client_of(owner)
    here.post("/settings/password/", {"current_password": PASSWORD, **NEW_PASSWORD_TWICE})
    assert is_signed_in(here)
    assert not is_signed_in(elsewhere)
    assert password_works(NEW_PASSWORD)


def test_a_new_recovery_code_replaces_the_old(client_of, owner, code):
    response = client_of(owner).post("/settings/recovery-code/", {"current_password": PASSWORD})
    assert not recovers(code)
    assert recovers(recovery_code_in(response.text))


@pytest.mark.parametrize("page", ["/settings/password/", "/settings/recovery-code/"])
def test_whoever_finds_the_laptop_signed_in_cannot_take_the_account(client_of, owner, code, page):
    laptop, guess = client_of(owner), {"current_password": "a guess", **NEW_PASSWORD_TWICE}
    for _ in range(guesses.TRIES):
        assert "not your current password" in laptop.post(page, guess).text
    assert "Too many tries" in laptop.post(page, guess).text
    owner.refresh_from_db()
    assert owner.check_password(PASSWORD)
    assert recovers(code)


def test_the_command_line_resets_a_password(client_of, owner, type_at_prompts, capsys):
    elsewhere = client_of(owner)
    type_at_prompts(NEW_PASSWORD, NEW_PASSWORD)
    call_command("reset_password", "Owner")
    assert password_works(NEW_PASSWORD)
    assert not is_signed_in(elsewhere)
    assert recovers(recovery_code_in(capsys.readouterr().out))


@pytest.mark.parametrize("is_usual_browser", [False, True])
def test_the_command_line_lifts_a_lock_out(client, owner, type_at_prompts, is_usual_browser):
    if is_usual_browser:
        sign_in(client, "owner")
        client.post("/sign-out/")
    for _ in range(guesses.TRIES):
        sign_in(client, "owner", "wrong")
    assert sign_in(client, "owner").status_code == 429

    type_at_prompts(NEW_PASSWORD, NEW_PASSWORD)
    call_command("reset_password", "owner")

    assert sign_in(client, "owner", NEW_PASSWORD).status_code == 302


def test_the_command_line_explains_mistakes_and_changes_nothing(owner, type_at_prompts):
    with pytest.raises(CommandError, match="Usernames: owner"):
        call_command("reset_password", "ona")
    type_at_prompts(NEW_PASSWORD, "a typo")
    with pytest.raises(CommandError, match="not the same"):
        call_command("reset_password", "owner")
    assert password_works(PASSWORD)
