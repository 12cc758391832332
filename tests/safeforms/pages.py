"""Reads a page's forms, so that tests post what a browser would."""

from urllib.parse import urljoin, urlsplit

import lxml.html

from safeforms.confirming import FIELD


def forms_on(page):
    """Return each POST form's address and element."""
    path = page.wsgi_request.get_full_path()
    forms = lxml.html.fromstring(page.content.decode()).forms
    return [(urljoin(path, form.action or ""), form) for form in forms if form.method == "POST"]


def filled(page, field, /, **changes):
    """Return the values of the form that has this field. A change to None unticks a box."""
    return _values(next(form for _, form in forms_on(page) if field in form.inputs), changes)


def submit(client, address, changes, *, on=None, follow=False):
    """Open a page, change its edit form that posts to `address`, and post it.

    `on` is the page's address, where that is not the form's.
    """
    [form] = [
        form
        for action, form in forms_on(client.get(on or address))
        if urlsplit(action).path == urlsplit(address).path
        and form.xpath(".//input[starts-with(@name, 'shown-')]")
    ]
    return client.post(address, _values(form, changes), follow=follow)


def confirm(client, address, changes=None, *, on=None, follow=False):
    """Open a confirming page, and post its form. `on` is as for `submit`."""
    shown = shown_on(client.get(on or address), address)
    return client.post(address, shown | (changes or {}), follow=follow)


def shown_on(page, address=None):
    """Return the confirmation of the page's form that posts to `address`, or of its first."""
    for action, form in forms_on(page) if page.status_code == 200 else []:
        if FIELD in form.inputs and urlsplit(address or action).path == urlsplit(action).path:
            return {FIELD: form.inputs[FIELD].value}
    return {}


def _values(form, changes):
    values = {}
    for name, value in form.form_values():
        sent = (value or "").removeprefix("\n").replace("\r\n", "\n").replace("\n", "\r\n")
        values.setdefault(name, []).append(sent)
    # lxml leaves out an input that has no value. A browser sends it empty.
    for field in form.xpath(".//input[@name][not(@value)][not(@disabled)]"):
        if field.type not in ("checkbox", "radio", "file", "submit"):
            values.setdefault(field.name, [""])
    return {name: value for name, value in (values | changes).items() if value is not None}
