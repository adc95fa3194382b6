"""`herdlens classify` and `herdlens train mastitis`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..farm.farm import Farm
from ..farm.opening import saved_farm
from ..mastitis.coding import missing_inputs
from ..mastitis.entries import read_entries, read_entries_and_events
from ..mastitis.labelled import Labelled
from ..mastitis.memberships import SHAPES
from ..mastitis.metrics import Metrics
from ..mastitis.model import CodeModel
from ..mastitis.studies import read_studies, train_on_studies
from ..mastitis.trainers import TRAINERS
from ..records.reader import file_notes
from ..records.sheets.containers import File
from ..report.mastitis.codes import code_table, worded_codes
from ..report.mastitis.names import input_label, named_metrics
from . import options as shared
from .output import tell, terminal_progress, write, write_csv
from .reading import add_files, upload_from

if TYPE_CHECKING:
    from .options import Commands


def add_to(commands: "Commands", models: "Commands") -> None:
    classify = commands.add_parser("classify", help="a mastitis code for each row")
    add_files(classify)
    shared.add_csv_out(classify)
    classify.add_argument("--model", type=Path, help="a file from `herdlens train mastitis`")
    classify.set_defaults(run=_classify)

    train = models.add_parser("mastitis", help="an ANFIS, from vet-coded records")
    add_files(train)
    shared.add_training(train)
    source = train.add_mutually_exclusive_group(required=True)
    source.add_argument("--label", metavar="COLUMN", help="the column that holds the vet's code")
    source.add_argument(
        "--studies",
        action="store_true",
        help="rebuild the shipped model; FILE is the studies' folder",
    )
    train.add_argument(
        "--ignore", action="append", default=[], metavar="COLUMN", help="never an input; repeatable"
    )
    train.add_argument(
        "--reduction",
        choices=["pearson", "pca"],
        default="pearson",
        help="how five inputs are chosen; default %(default)s",
    )
    train.add_argument(
        "--trainer",
        choices=TRAINERS,
        default="gd",
        help="gradient descent (default), swarm or genetic",
    )
    train.add_argument("--compare", action="store_true", help="try all six and keep the best F1")
    train.add_argument(
        "--shape",
        choices=list(SHAPES),
        default="bell",
        help="of the memberships; default %(default)s",
    )
    train.add_argument(
        "--memberships",
        type=shared.positive,
        default=2,
        metavar="N",
        help="for each input; default %(default)s",
    )
    train.add_argument(
        "--rules", type=shared.positive, metavar="N", help="place N rules by clustering"
    )
    train.set_defaults(run=_train)


def _classify(options: argparse.Namespace) -> None:
    farm = saved_farm(options.files) or Farm()
    model = CodeModel.from_file(File.at(options.model).data) if options.model else farm.code_model()
    file = read_entries_and_events(upload_from(options), model.required, farm.milk_rules)
    for note in file_notes(file.readings):
        tell(note)
    if file.entries.empty:
        raise InputError("No cow in these records has a count, a recent sign or a treatment.")
    if missing := missing_inputs(file.entries, model):
        labels = ", ".join(map(input_label, missing))
        raise InputError(f"This model also needs columns for: {labels}.")
    write_csv(code_table(worded_codes(file.entries, model)), options.out)


def _train(options: argparse.Namespace) -> None:
    from ..mastitis.estimator import AnfisClassifier
    from ..mastitis.pipeline import compare, run_trial

    if options.studies:
        model = train_on_studies(*read_studies(options.files[0]), options.seed)
        write(model.to_file(), options.out)
        return
    records = Labelled.of(read_entries(upload_from(options), ()), options.label, options.ignore)
    anfis = AnfisClassifier(
        options.shape,
        options.memberships,
        options.rules,
        options.trainer,
        random_state=options.seed,
    )
    progress = terminal_progress()
    trials = (
        compare(records, anfis, progress)
        if options.compare
        else [run_trial(records, options.reduction, anfis, progress)]
    )
    write(trials[0].model.to_file(), options.out)
    tell(
        f"Five folds by cow, {len(records.codes):,} records. Always answering the commonest code "
        f"has accuracy {records.commonest_share:.1%} and recall 33.3%."
    )
    for trial in trials:
        metrics = named_metrics(Metrics.of(trial.confusion))
        figures = ", ".join(f"{name} {value:.1%}" for name, value in metrics.items())
        tell(f"{trial.model.name} ({', '.join(trial.model.fields)}): {figures}")
