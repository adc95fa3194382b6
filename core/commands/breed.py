"""`herdlens breed` and `herdlens train breed`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..records.sheets.containers import File
from . import options as shared
from .output import tell, terminal_progress, write, write_csv

if TYPE_CHECKING:
    import pandas as pd

    from .options import Commands

CLASSIFIERS = ["1-nn", "10-nn", "100-nn", "lpboost", "totalboost", "bagged-trees", "svm"]
# The paper used 256 pixels, which takes four times as long.
CNN_SIDE, CNN_EPOCHS = 128, 100


def add_to(commands: "Commands", models: "Commands") -> None:
    breed = commands.add_parser("breed", help="the breed of the buffalo in each photo")
    breed.add_argument(
        "photos", nargs="+", type=Path, metavar="PHOTO_OR_FOLDER", help="JPEG, PNG, WebP or HEIC"
    )
    breed.add_argument("--model", help="cnn, or a file from `herdlens train breed`")
    breed.add_argument("--one-animal", action="store_true", help="one verdict for all the photos")
    shared.add_csv_out(breed)
    breed.set_defaults(run=_breed)

    train = models.add_parser("breed", help="a breed model, from labelled photos")
    train.add_argument("folder", type=Path, help="a folder or zip of BREED/[ANIMAL/]PHOTO")
    shared.add_training(train)
    train.add_argument(
        "--method",
        choices=["heads", "cnn", "gate"],
        default="heads",
        help="cnn is the paper's; gate needs --public",
    )
    train.add_argument(
        "--public", action="store_true", help="rebuild a shipped model from the public set"
    )
    train.add_argument("--classifier", choices=CLASSIFIERS, default="svm", help="after the CNN")
    train.add_argument(
        "--side",
        type=int,
        choices=[32, 64, 96, 128, 256],
        default=CNN_SIDE,
        help="the CNN's input, in pixels",
    )
    train.add_argument(
        "--epochs",
        type=shared.positive,
        default=CNN_EPOCHS,
        metavar="N",
        help="for the CNN; default %(default)s",
    )
    train.set_defaults(run=_train)


def _breed(options: argparse.Namespace) -> None:
    from ..breed.albums import paths_album
    from ..breed.model import BreedModel, shipped_breed_model, shipped_gate
    from ..breed.verdict import Kind, Verdict, judge
    from ..breed.viewer import Viewer
    from ..report.breed import verdict_table

    if options.model in (None, "cnn"):
        model = shipped_breed_model(options.model or "heads")
    else:
        model = BreedModel.from_file(File.at(options.model).data)
    album = paths_album(options.photos)
    verdicts, together = [], []
    sightings = Viewer().look_through(album, terminal_progress())
    for (name, _), seen in zip(album, sightings, strict=True):
        if isinstance(seen, str):
            tell(f"{name}: {seen}")
            verdicts.append((name, Verdict(Kind.UNREADABLE)))
        elif options.one_animal:
            together.append(seen)
        else:
            verdicts.append((name, judge([seen], model, shipped_gate())))
    if together:
        verdicts.append(("all photos", judge(together, model, shipped_gate())))
    write_csv(verdict_table(verdicts), options.out)


def _train(options: argparse.Namespace) -> None:
    from ..breed import public_set
    from ..breed.model import shipped_observer
    from ..breed.teaching import cnn_fit, fit_heads, teach
    from ..report.breed import training_summary

    if options.method == "gate" and not options.public:
        raise InputError("--method gate needs --public.")
    cnn, seed, progress = options.method == "cnn", options.seed, terminal_progress()
    fit = cnn_fit(options.classifier, options.side, options.epochs, seed) if cnn else fit_heads
    name = "CNN" if cnn else "breed model"
    if not options.public:
        photos = _own_photos(options.folder, keep_pixels=cnn)
        trained = teach(photos, name, fit, None, seed, progress, shipped_observer())
    elif cnn:
        photos = public_set.with_sure_labels(_public_photos(options.folder).query("field_photo"))
        trained = teach(photos, name, fit, public_set.PAPER_BREEDS, seed, progress)
    elif options.method == "heads":
        trained = public_set.train_breeds(_public_photos(options.folder), seed, progress)
    else:
        write(public_set.train_gate(_public_photos(options.folder), seed).to_file(), options.out)
        return
    write(trained.model.to_file(), options.out)
    confusion = trained.confusion.rename_axis(index="photos of", columns="called")
    tell(f"{training_summary(trained)}\n{confusion.to_string()}")


def _own_photos(place: Path, keep_pixels: bool) -> "pd.DataFrame":
    from ..breed.albums import folder_album, zip_album
    from ..breed.collection import read_collection
    from ..report.breed import why_left_out

    album = folder_album(place) if place.is_dir() else zip_album(File.at(place).data)
    collection = read_collection(album, terminal_progress(), keep_pixels=keep_pixels)
    for photo in collection.left_out:
        tell(f"Left out {photo.file}. {why_left_out(photo)}")
    return collection.photos


def _public_photos(folder: Path) -> "pd.DataFrame":
    from ..breed.albums import paths_album
    from ..breed.public_set import list_photos
    from ..breed.viewer import Viewer

    photos = list_photos(folder).query("usable")
    album = paths_album(folder / file for file in photos["file"])
    return photos.assign(sighting=list(Viewer().look_through(album, terminal_progress())))
