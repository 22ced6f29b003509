from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.api.support import Shape, valid
from characters.story.selectors import TEXT_LENGTH
from combat.access import encounter_for, judged_at
from combat.notes.services import write_notes


class SceneNotes(Shape):
    notes = serializers.CharField(max_length=TEXT_LENGTH, allow_blank=True, help_text="Markdown.")


class SceneNotesView(APIView):
    @extend_schema(responses=SceneNotes)
    def get(self, request: Request, encounter_id: UUID) -> Response:
        """Judge only."""
        encounter = encounter_for(judged_at(request, encounter_id), encounter_id)
        return Response({"notes": encounter.notes})

    @extend_schema(request=SceneNotes, responses=SceneNotes)
    def put(self, request: Request, encounter_id: UUID) -> Response:
        """Judge only."""
        seat = judged_at(request, encounter_id)
        write_notes(seat=seat, encounter_id=encounter_id, **valid(SceneNotes, request.data))
        return self.get(request, encounter_id)
