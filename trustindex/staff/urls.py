from django.contrib import admin
from django.urls import path

from trustindex.staff.new_phone import new_phone
from trustindex.staff.second_factor import second_factor

urlpatterns = [
    path("second-factor/", admin.site.admin_view(second_factor), name="second_factor"),
    path("second-factor/new-phone/", admin.site.admin_view(new_phone), name="new_phone"),
]
