from flask import Blueprint
from flask_babel import lazy_gettext

from webapp._core.areas import Area, Link
from webapp._reasons import say
from webapp._records import history, transfers

blueprint = Blueprint(
    "records",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/_/static/records",
)
history.add_routes(blueprint)
transfers.add_routes(blueprint)
blueprint.context_processor(lambda: {"say": say})

AREA = Area(
    blueprints=(blueprint,),
    links=(
        Link(lazy_gettext("History"), "records.index", icon="chart", order=60),
        Link(lazy_gettext("Backup and import"), "records.data", icon="download", order=70),
    ),
)
