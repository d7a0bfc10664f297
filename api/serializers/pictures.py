"""Photographs, and the stories that go with them."""

from typing import Any

from rest_framework import serializers

from api.serializers.common import TeamNameSerializer
from league.links import absolute_url
from league.models.pictures import Picture


class AddressField(serializers.CharField):
    def to_representation(self, path: str) -> str:
        request = self.context.get("request")
        return absolute_url(request, path) if request else path


class PictureSerializer(serializers.Serializer[Picture]):
    url = AddressField(help_text="A JPEG. One of a private season needs the same token as the season.")
    thumbnail = AddressField(source="thumbnail_url", help_text="The same, at 400 pixels or fewer a side.")
    width = serializers.IntegerField()
    height = serializers.IntegerField()
    caption = serializers.CharField(allow_blank=True)


class StorySerializer(serializers.Serializer[Any]):
    team = TeamNameSerializer()
    text = serializers.CharField(allow_blank=True)
    pictures = PictureSerializer(many=True)
