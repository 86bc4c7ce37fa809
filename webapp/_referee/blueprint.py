from flask import Blueprint

blueprint = Blueprint(
    "referee",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/_/static/referee",
)
