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

NETWORKS = ("gru", "after-calving")


def add_to(models: "Commands") -> None:
    parser = models.add_parser("scc", help="an SCC forecaster, from milk recording files")
    add_files(parser)
    add_training(parser)
    parser.add_argument(
        "--method",
        choices=[*METHODS, *NETWORKS],
        default="tbeso-bp",
        help="gru and after-calving are the shipped networks' methods, and write ONNX",
    )
    parser.add_argument(
        "--target", choices=["log", "raw"], default="log", help="raw is the paper's"
    )
    parser.set_defaults(run=_train)


def _train(options: argparse.Namespace) -> None:
    from ..scc.bp.training import TrainingSet, train_bp

    if (options.method in NETWORKS) != (options.out.suffix == ".onnx"):
        raise InputError("--out must end in .onnx with gru or after-calving, and only then.")
    table, progress = farm_from(options).tests, terminal_progress()
    pairs = TrainingSet.of(table, options.seed)
    if options.method in NETWORKS:
        from ..scc.training import AFTER_CALVING, NEXT_TESTS, train_forecaster

        task = NEXT_TESTS if options.method == "gru" else AFTER_CALVING
        write(train_forecaster(table, task, seed=options.seed, progress=progress), options.out)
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
