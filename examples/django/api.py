"""A list of orders, with Django REST framework and django-filter."""

from django_filters import rest_framework as filters
from rest_framework import generics, pagination, serializers

from .fields import UlidField
from .models import Order


class OrderSerializer(serializers.ModelSerializer):
    class Meta:
        model = Order
        fields = ["id", "created_at"]


class OrderFilter(filters.FilterSet):
    class Meta:
        model = Order
        fields = {"id": ["exact"], "created_at": ["gte", "lt"]}

        # django-filter refuses a field whose class it does not know.
        filter_overrides = {
            UlidField: {
                "filter_class": filters.CharFilter,
                "extra": lambda field: {"validators": [field.to_python]},
            }
        }


class NewestFirst(pagination.CursorPagination):
    ordering = ["-created_at", "-id"]
    page_size = 20
    page_size_query_param = "size"
    max_page_size = 100


class OrderList(generics.ListAPIView):
    queryset = Order.objects.all()
    serializer_class = OrderSerializer
    filter_backends = [filters.DjangoFilterBackend]
    filterset_class = OrderFilter
    pagination_class = NewestFirst
