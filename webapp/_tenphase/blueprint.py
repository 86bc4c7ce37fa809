from flask import Blueprint

blueprint = Blueprint(
    "tenphase",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/_/static/tenphase",
)

GAME = "/games/<int:game_id>"
ROUND = f"{GAME}/rounds/<int:number>"
HAND = f"{ROUND}/players/<int:player>"
