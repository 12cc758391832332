from datetime import date

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_validators = [
        MinValueValidator(date(2000, 1, 1), "Enter a date in the year 2000 or later."),
        MaxValueValidator(date(2200, 1, 1), "Check the year."),
    ]
