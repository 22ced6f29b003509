from django.urls import path

from combat.scenes import views
from combat.scenes.making import MAKERS

urlpatterns = [
    path("encounters/<uuid:encounter_id>/scene/", views.scene, name="scene"),
    *(
        path(f"encounters/<uuid:encounter_id>/{kind}/", views.add, {"kind": kind}, f"add-{kind}")
        for kind in MAKERS
    ),
    path("props/<uuid:prop_id>/", views.prop, name="prop"),
    path("props/<uuid:prop_id>/remove/", views.remove, name="remove-prop"),
    path("props/<uuid:prop_id>/crash/", views.crash, name="crash"),
]
