from django.contrib import admin
from django.urls import path

from examples.django.api import OrderList

urlpatterns = [path("admin/", admin.site.urls), path("orders/", OrderList.as_view())]
