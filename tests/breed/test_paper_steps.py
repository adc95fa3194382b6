"""That the paper's boosting and augmentation are really done."""

import numpy as np
import pytest
import torch
from PIL import Image

from core.breed import boosting
from core.breed.boosting import CorrectiveBoost
from core.breed.cnn import FiveBlockCnn, augmentation, train_cnn
from core.breed.self_transfer import fit_classifier

ROWS = np.random.default_rng(0).uniform(-1, 1, (300, 4))
SIDE_OF_A_DIAGONAL = (ROWS.sum(axis=1) > 0).astype(int)


@pytest.mark.parametrize("name", ["lpboost", "totalboost"])
def test_boosting_learns_a_diagonal_that_one_tree_cannot(name, monkeypatch):
    evened, even = [], boosting.most_even_weights
    monkeypatch.setattr(boosting, "most_even_weights", lambda *a: evened.append(1) or even(*a))
    assert (
        CorrectiveBoost(rounds=1).fit(ROWS, SIDE_OF_A_DIAGONAL).score(ROWS, SIDE_OF_A_DIAGONAL)
        < 0.85
    )
    boosted = fit_classifier(name, ROWS, SIDE_OF_A_DIAGONAL)
    assert boosted.score(ROWS, SIDE_OF_A_DIAGONAL) > 0.95
    assert bool(evened) == (name == "totalboost")


def test_a_photo_is_reflected_both_ways_moved_and_partly_erased():
    torch.manual_seed(0)
    photo = torch.full((3, 32, 32), 100, dtype=torch.uint8)
    photo[:, 6:10, 6:10] = 255
    varied = [augmentation(32)(photo)[0] for _ in range(200)]
    spots = {divmod(int(picture.argmax()), 32) for picture in varied}
    assert len({(row < 16, column < 16) for row, column in spots}) == 4
    assert len(spots) > 50
    assert np.mean([picture.min() == 0 for picture in varied]) == pytest.approx(0.25, abs=0.08)


def test_the_cnn_sees_its_photos_differently_in_each_epoch(monkeypatch):
    seen, forward = set(), FiveBlockCnn.forward

    def noting(network, pixels):
        seen.update(photo.numpy().tobytes() for photo in pixels)
        return forward(network, pixels)

    monkeypatch.setattr(FiveBlockCnn, "forward", noting)
    noise = np.random.default_rng(0).integers(256, size=(4, 32, 32, 3), dtype=np.uint8)
    train_cnn(list(map(Image.fromarray, noise)), np.arange(4) % 2, side=32, epochs=3)
    assert len(seen) == 12
