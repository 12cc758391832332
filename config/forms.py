from django.forms.renderers import TemplatesSetting

from safeforms.shown import TypedField


class Renderer(TemplatesSetting):
    """Gives every `{{ form }}` and `{{ field.as_field_group }}` the same markup."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = TypedField
