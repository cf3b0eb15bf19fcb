from .batch import grade as grade
from .execution.sandbox import sandbox_available as sandbox_available
from .marking.marker import Marker as Marker
from .masters.master import read_master as read_master
from .release import release as release
