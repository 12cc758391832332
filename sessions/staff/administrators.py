from django.contrib.auth.decorators import permission_required

# Nobody is granted a permission, so only a superuser has this one.
for_administrators = permission_required("staff.change_facilitator", raise_exception=True)
