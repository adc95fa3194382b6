import io
import zipfile

import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image

from core.breed.albums import zip_album
from core.breed.boosting import hardest_weights, most_even_weights
from core.breed.cnn import FiveBlockCnn
from core.breed.collection import read_collection
from core.breed.self_transfer import fit_classifier
from core.breed.sighting import Sighting
from core.breed.teaching import NEVER_SURE, fit_heads, sure_answers, sure_threshold, teach
from core.commands.breed import CLASSIFIERS
from core.errors import InputError
from core.report.breed import why_left_out
from tests.files import zipped
from tests.pictures import breed_folders, picture

pytestmark = pytest.mark.usefixtures("colour_backbone")


def test_duplicates_conflicts_and_bad_files_are_reported():
    extra = {
        "Red/copy.png": picture("Red", 0),
        "Red/wrong.png": picture("Blue", 0),
        "Red/bad.jpg": b"x",
        "loose.png": picture("Red", 99),
    }
    wrapped = {f"photos/{name}": data for name, data in (breed_folders() | extra).items()}
    collection = read_collection(zip_album(zipped(wrapped)))
    assert [(photo.file, why_left_out(photo)) for photo in collection.left_out] == [
        ("photos/Blue/0/0.png", "Conflicting label: the same photo as photos/Red/wrong.png."),
        ("photos/Red/bad.jpg", "It is damaged, or not a JPEG, PNG, WebP or HEIC photo."),
        ("photos/Red/copy.png", "Duplicate of photos/Red/0/0.png."),
        ("photos/Red/wrong.png", "Conflicting label: the same photo as photos/Blue/0/0.png."),
        ("photos/loose.png", "It is not in a breed's folder."),
    ]
    assert collection.photos.groupby("label")["group"].nunique().to_dict() == {"Blue": 6, "Red": 6}


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (breed_folders(animals=2), "at least 3 different animals"),
        ({"Red/a.png": b""}, "at least two breeds"),
        ({}, "at least two breeds"),
    ],
)
def test_too_few_photos_are_refused(members, message):
    with pytest.raises(InputError, match=message):
        read_collection(zip_album(zipped(members)))


def test_the_threshold_is_the_lowest_that_was_right_often_enough():
    chance = np.linspace(0.99, 0.6, 14)
    # With the imagined mistake, the first 11 give 10 of 12 and the first 12 give 10 of 13.
    assert sure_threshold(chance, np.array([*[1] * 9, 0, 1, 0, 0, 0], bool)) == chance[10]
    assert sure_threshold(chance[:3], np.ones(3, bool)) == NEVER_SURE


def test_a_weak_answer_is_dropped_and_does_not_raise_the_threshold_of_the_rest():
    guess = pd.Series(["A"] * 10 + ["other"] * 6)
    chance = pd.Series([*np.linspace(0.9, 0.6, 10), *[0.95] * 6])
    right = pd.Series([True] * 10 + [True, False] * 3)
    assert sure_answers(guess, chance, right) == (0.6, ["A"])
    assert sure_answers(guess, chance, right & False) == (NEVER_SURE, [])


def labels_in(data):
    photos = read_collection(zip_album(data)).photos
    return photos.groupby("label")["group"].nunique().to_dict()


@pytest.mark.parametrize(
    "layout",
    [
        "{split}/{breed}/{animal}/{view}",
        "set/{breed}/{split}/{animal}/{view}",
        "set\\{split}\\{breed}\\{animal}\\{view}",
    ],
)
def test_split_folders_and_backslashes_are_not_breeds(layout):
    members = {}
    for name, data in breed_folders().items():
        breed, animal, view = name.split("/")
        split, breed = ("Train", breed) if animal < "4" else ("valid", breed.lower())
        members[layout.format(split=split, breed=breed, animal=animal, view=view)] = data
    assert labels_in(zipped(members)) == {"Blue": 6, "Red": 6}


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("मुर्रा", "نیلی راوی"), "utf-8"),
        (("Büffel", "Méditerranée"), "cp437"),
        (("摩拉水牛", "尼里水牛"), "gbk"),
    ],
)
@pytest.mark.parametrize("flagged", [True, False])
def test_folder_names_in_any_script(names, encoding, flagged):
    class Unflagged(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):  # noqa: N802
            return self.filename.encode(encoding), self.flag_bits & ~0x800

    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, data in breed_folders().items():
            name = name.replace("Red", names[0]).replace("Blue", names[1])
            archive.writestr(name if flagged else Unflagged(name), data)
    assert labels_in(out.getvalue()) == dict.fromkeys(names, 6)


def photos_of(vectors, **columns):
    return pd.DataFrame(columns).assign(
        sighting=[Sighting(None, vector, None) for vector in vectors]
    )


def test_an_animal_cannot_be_memorised_across_folds():
    animals = np.random.default_rng(0).normal(size=(40, 1536))
    trained = teach(
        photos_of(
            animals.repeat(4, axis=0), label=list("AAAABBBB" * 20), group=np.arange(160) // 4
        ),
        "",
    )
    assert trained.animals == 40
    assert trained.animals_right < 30


def test_heads_ignore_what_separates_field_photos_from_web_photos():
    field = np.arange(60) < 30
    vectors = np.random.default_rng(0).normal(size=(60, 1536))
    vectors[20:30] = vectors[30:40]  # The same Nili-Ravi, in the field and on the web.
    vectors += np.outer(field, np.ones(1536))
    head = fit_heads(
        photos_of(
            vectors,
            label=["Kundi"] * 20 + ["Nili-Ravi"] * 20 + ["Murrah"] * 20,
            group=range(60),
            field_photo=field,
        )
    )
    web, snapshot = head.chances(
        [Sighting(None, np.full(1536, shift), None) for shift in (0.0, 1.0)]
    )
    np.testing.assert_allclose(web, snapshot, atol=0.1)


@pytest.mark.parametrize("method", [["heads"], ["cnn", "--side", 64, "--epochs", 15]], ids=str)
def test_train_then_use(herdlens, tmp_path, method):
    (tmp_path / "set.zip").write_bytes(zipped(breed_folders()))
    for number, colour in enumerate(["Red", "Blue", "not a buffalo"]):
        (tmp_path / f"{number}.png").write_bytes(picture(colour, 200))
    herdlens(
        "train", "breed", tmp_path / "set.zip", "--out", tmp_path / "m.json", "--method", *method
    )
    assert "Right on 12 of 12 animals" in herdlens.said
    printed = herdlens("breed", tmp_path, "--model", tmp_path / "m.json")
    assert printed["breed"].tolist()[:2] == ["Red", "Blue"]
    assert printed["verdict"][2] == "not_buffalo"


def test_the_cnn_has_the_papers_shape():
    network = FiveBlockCnn(classes=3, side=256)
    assert [block[0].out_channels for block in network.blocks] == [128, 64, 32, 16, 8]
    assert network.connected.weight.shape == (3, 8 * 8 * 8)


def test_the_cnn_gives_the_same_activations_without_torch():
    torch.manual_seed(0)
    network, pixels = FiveBlockCnn(classes=3, side=64), torch.randint(256, (4, 3, 64, 64)).byte()
    network(pixels)  # Moves the batch norms off their starting values.
    photos = [Image.fromarray(photo.permute(1, 2, 0).numpy()) for photo in pixels]
    expected = network.eval()(pixels).detach()
    np.testing.assert_allclose(network.trained().activations(photos), expected, atol=1e-5)


def test_boosting_programmes_by_hand():
    # Each tree misses another row, so equal weights are hardest and equal votes are best.
    weights, votes, edge = hardest_weights(1 - 2 * np.eye(3), cap=1)
    np.testing.assert_allclose([*weights, *votes, edge], 1 / 3)
    np.testing.assert_allclose(
        most_even_weights(np.array([[1.0, 1, -1]]), edge=0), [0.25, 0.25, 0.5], atol=1e-4
    )


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_each_of_the_seven_classifiers_separates_three_clouds(name):
    labels = np.arange(600) % 3
    activations = 3 * np.eye(3)[labels] + np.random.default_rng(0).normal(size=(600, 3))
    assert (
        fit_classifier(name, activations[:300], labels[:300]).score(activations[300:], labels[300:])
        > 0.9
    )
