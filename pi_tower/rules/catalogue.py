"""The one list of rule sets. A new one is added here, and nowhere else."""

from typing import Literal

from pi_tower.rules.fate.commands import FateCommand
from pi_tower.rules.fate.views import FateBoard, FateSheet
from pi_tower.rules.favors.commands import FavorsCommand
from pi_tower.rules.favors.views import FavorsBoard, FavorsSheet
from pi_tower.rules.fsharp.commands import FsharpCommand
from pi_tower.rules.fsharp.views import FsharpBoard, FsharpSheet

RulesId = Literal["fsharp", "favors", "fate"]
RulesCommand = FsharpCommand | FavorsCommand | FateCommand
Sheet = FsharpSheet | FavorsSheet | FateSheet
Board = FsharpBoard | FavorsBoard | FateBoard
