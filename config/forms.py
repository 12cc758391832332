from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Gives every `{{ form }}` and `{{ field.as_field_group }}` the same markup."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
