"""`herdlens train scc`."""

import argparse
from typing import TYPE_CHECKING

from ..errors import InputError
from ..scc.bp.methods import METHODS
from .options import add_training
from .output import tell, terminal_progress, write
from .reading import add_files, farm_from

if TYPE_CHECKING:
    from .options import Commands


def add_to(models: "Commands") -> None:
    parser = models.add_parser("scc", help="an SCC forecaster, from milk recording files")
    add_files(parser)
    add_training(parser)
    parser.add_argument(
        "--method",
        choices=[*METHODS, "gru"],
        default="tbeso-bp",
        help="gru is the shipped forecaster's method, and writes ONNX",
    )
    parser.add_argument(
        "--target", choices=["log", "raw"], default="log", help="raw is the paper's"
    )
    parser.set_defaults(run=_train)


def _train(options: argparse.Namespace) -> None:
    from ..scc.bp.training import TrainingSet, train_bp

    if (options.method == "gru") != (options.out.suffix == ".onnx"):
        raise InputError("--out must end in .onnx with --method gru, and only then.")
    table, progress = farm_from(options).tests, terminal_progress()
    pairs = TrainingSet.of(table, options.seed)
    if options.method == "gru":
        from ..scc.training import train_forecaster

        write(train_forecaster(table, seed=options.seed, progress=progress), options.out)
        return
    model = train_bp(
        pairs,
        options.method,
        raw_target=options.target == "raw",
        seed=options.seed,
        progress=progress,
    )
    write(model.to_file(), options.out)
    tell(
        f"Trained {model.name} on {pairs.fitted.sum():,} pairs of tests, with ranges from "
        f"{pairs.kept_back.sum():,} more. Inputs: {', '.join(model.typical_inputs)}."
    )
