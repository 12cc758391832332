"""A page's forms, as a browser would send them."""

from urllib.parse import urljoin

import lxml.html


def forms_on(page):
    """Each POST form's address and element."""
    path = page.wsgi_request.get_full_path()
    forms = lxml.html.fromstring(page.content.decode()).forms
    return [(urljoin(path, form.action or ""), form) for form in forms if form.method == "POST"]


def filled(page, field, /, **changes):
    """The values of the form that has this field. A change to None unticks a box."""
    form = next(form for _, form in forms_on(page) if field in form.inputs)
    values = {}
    for name, value in form.form_values():
        sent = (value or "").removeprefix("\n").replace("\r\n", "\n").replace("\n", "\r\n")
        values.setdefault(name, []).append(sent)
    return {name: value for name, value in (values | changes).items() if value is not None}
