from webapp._core.areas import Area
from webapp._reasons import explain

AREA = Area(blueprints=(), explain=explain)
