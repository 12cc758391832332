"""Reads a page's forms, so that tests post what a browser would."""

from urllib.parse import urljoin, urlsplit

import lxml.html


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
