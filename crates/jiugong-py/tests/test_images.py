"""Screenshots and photos, where a board may stand."""

import io

import jiugong
import numpy
import pytest
from PIL import Image, ImageDraw, ImageFont

TILES = [7, 1, 3, 4, 0, 6, 2, 5, 8]


def numbered(tiles=TILES):
    image = Image.new("RGB", (260, 300), "gray")
    draw = ImageDraw.Draw(image)
    for cell, tile in enumerate(tiles):
        x, y = 40 + cell % 3 * 60, 80 + cell // 3 * 60
        if tile:
            draw.rectangle([x, y, x + 56, y + 56], "white")
            draw.text((x + 28, y + 28), str(tile), "black", ImageFont.load_default(32), anchor="mm")
    return image


def as_png(image):
    file = io.BytesIO()
    image.save(file, "png")
    return file.getvalue()


def test_a_path_bytes_and_pixels_are_boards(tmp_path):
    path = tmp_path / "shot.png"
    path.write_bytes(as_png(numbered()))
    for image in (path, str(path), path.read_bytes(), numpy.asarray(numbered()), numbered().convert("RGBA")):
        assert jiugong.solve(image).start == TILES
    assert [result.length for result in jiugong.solve_many(path)] == [14]
    assert [result.length for result in jiugong.solve_many([path, "1234.6758"])] == [14, 2]
    assert jiugong.hint("7134.6258", goal=path).remaining == 0
    assert jiugong.estimate(numbered())[0].value == jiugong.estimate("7134.6258")[0].value


def test_only_read_gives_a_board_that_is_in_doubt():
    covered = numbered([7, 1, 0, 4, 0, 6, 2, 5, 8])
    assert jiugong.read(covered)[0].doubtful == [2, 4]
    with pytest.raises(jiugong.BoardError, match="row 1 column 3"):
        jiugong.solve(covered)
    with pytest.raises(jiugong.BoardError, match="in doubt"):
        list(jiugong.solve_many([covered]))


def test_a_picture_that_lacks_its_first_piece_brings_its_goal():
    colours = numpy.random.default_rng(1).integers(0, 256, (9, 9, 3), dtype=numpy.uint8)
    picture = colours.repeat(20, 0).repeat(20, 1)
    shot = picture.copy()
    shot[:60, :60], shot[:60, 60:120] = picture[:60, 60:120], 0
    result = jiugong.solve(shot, picture=picture)
    assert (result.goal, result.length) == (list(range(9)), 1)


def test_what_cannot_be_read_says_why(tmp_path):
    with pytest.raises(FileNotFoundError):
        jiugong.solve(tmp_path / "none.png")
    with pytest.raises(jiugong.BoardError, match="no board of numbers"):
        jiugong.solve(Image.new("RGB", (50, 50)))
    with pytest.raises(jiugong.BoardError, match="bytes"):
        jiugong.solve(numpy.zeros((50, 50, 3)))
    with pytest.raises(jiugong.BoardError, match="picture: it is not a PNG"):
        jiugong.solve(numbered(), picture="1234.6758")
    with pytest.raises(jiugong.LimitError):
        jiugong.solve(numbered(), memory="32M")


def test_an_array_of_small_boards_is_still_a_list_of_boards():
    boards = numpy.array([TILES] * 20, dtype=numpy.uint8).reshape(20, 3, 3)
    assert [result.length for result in jiugong.solve_many(boards)] == [14] * 20
