from django.contrib import admin
from django.urls import path

from trustindex.staff.new_phone import new_phone
from trustindex.staff.password_reset import NewPassword, forgot_password
from trustindex.staff.second_factor import second_factor

urlpatterns = [
    path("second-factor/", admin.site.admin_view(second_factor), name="second_factor"),
    path("second-factor/new-phone/", admin.site.admin_view(new_phone), name="new_phone"),
    path("password-reset/", forgot_password, name="forgot_password"),
    path("password-reset/<uidb64>/<token>/", NewPassword.as_view(), name="new_password"),
]
