"""A form saves once, onto the version that it showed, and keeps its typing.

`once` and `shown` are the first two, and static/js/forms/ is the third.
`addresses` keeps what is typed out of the browser's history.
"""
