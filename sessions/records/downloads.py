"""The forms in which a paper can leave: `?as=print` or `?as=word`."""

WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

FORMS = ("print", "word")
