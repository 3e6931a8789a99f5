"""The tree as an SVG picture: from the top down, from left to right, or as an outline."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from id3.engine.tree import Tree
from id3.templates import render

from .boxes import Box, Look, boxes, legend
from .folding import MOST_WHOLE, WHOLE, Drawn, Opened, Room, fixed_view, opening
from .layout import Shape, arrange
from .lettering import BOLD, printable, width, wrapped
from .palette import Style

Direction = Literal["down", "across", "outline"]
DIRECTIONS: tuple[Direction, ...] = ("down", "across", "outline")

TITLE, SMALL = 13, 12  # type sizes
LINE, PADDING, BAR, MARGIN = 14, 5, 3, 6
STEM = 4  # of a branch, between its words and its box
INDENT = 14
SCREEN_WIDTH, SCREEN_HEIGHT = 735, 500  # what the picture has of 1366×768
MOST_TOOLTIP_LETTERS = 1000


class Text(NamedTuple):
    x: float  # of its middle
    y: float  # of its baseline
    text: str
    kind: str  # title or small


@dataclass(eq=False)
class Placed:
    """A box, with its top left corner."""

    box: Box
    width: float
    height: float
    texts: list[Text]  # from the corner
    words: list[str]  # the branch's
    x: float = 0.0
    y: float = 0.0
    words_x: float = 0.0
    words_y: float = 0.0
    path: str = ""

    @cached_property
    def words_width(self) -> float:
        return max((width(line, SMALL) + 6 for line in self.words), default=0)

    @property
    def words_height(self) -> float:
        return LINE * len(self.words)


def picture(tree: Tree, look: Look | None = None, most_leaves: int = 40) -> str:
    """For a page that cannot unfold it: a small tree whole, and the top of a large one."""
    return drawing(tree, fixed_view(tree, most_leaves), look or Look())


def to_svg(tree: Tree, look: Look | None = None) -> str:
    """The whole tree, up to a few thousand boxes."""
    return drawing(tree, fixed_view(tree, 0, WHOLE), look or Look())


def drawing(tree: Tree, drawn: Drawn, look: Look, direction: Direction = "down") -> str:
    return _svg(boxes(tree, drawn, look), legend(tree, look), direction)


def fitting(tree: Tree, drawn: Drawn, look: Look, room: float) -> str:
    """From the top down if that needs little shrinking to fit this width, or else as an outline."""
    is_narrow = 0.85 * _size(tree, drawn, look)[0] <= room
    return drawing(tree, drawn, look, "down" if is_narrow else "outline")


def screenful(tree: Tree, look: Look) -> Opened | None:
    """Of a large tree, as much as a laptop shows from the top down, at full size."""

    def fits(drawn: Drawn) -> bool:
        across, down = _size(tree, drawn, look)
        return across <= SCREEN_WIDTH and down <= SCREEN_HEIGHT + 40

    if tree.leaf_count <= MOST_WHOLE:
        return None
    return opening(tree.nodes[0], Room(MOST_WHOLE, 8), fits)


def _size(tree: Tree, drawn: Drawn, look: Look) -> tuple[float, float]:
    return _extent(_tree(boxes(tree, drawn, look), is_down=True))[2:]


def _extent(placed: list[Placed]) -> tuple[float, float, float, float]:
    """Left, top, width and height."""
    corners = [(each.x, each.y, each.x + each.width, each.y + each.height) for each in placed]
    corners += [
        (
            each.words_x,
            each.words_y,
            each.words_x + each.words_width,
            each.words_y + each.words_height,
        )
        for each in placed
        if each.words
    ]
    lefts, tops, rights, bottoms = zip(*corners, strict=True)
    return min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops)


def drawings(
    tree: Tree, drawn: Drawn, look: Look, directions: tuple[Direction, ...] = DIRECTIONS
) -> dict[str, str]:
    """The viewer shows whichever suits the screen."""
    contents, key = boxes(tree, drawn, look), legend(tree, look)
    return {direction: _svg(contents, key, direction) for direction in directions}


def _svg(contents: list[Box], key: list[Style], direction: Direction) -> str:
    placed = _outline(contents) if direction == "outline" else _tree(contents, direction == "down")
    left, top, across, down = _extent(placed)
    right, bottom = left + across, top + down

    entries, x, y, end = [], left, bottom + 2 * LINE, right
    for style in key:
        [name] = wrapped(style.name, SMALL, 260, 1) or [""]
        length = width(name, SMALL) + 30
        if x > left and x + length > max(right, left + 400):
            x, y = left, y + LINE + 3
        entries.append((x, y, style._replace(name=name)))
        x, end = x + length, max(end, x + length)
    return render(
        "diagram",
        placed=placed,
        legend=entries,
        view=[
            left - MARGIN,
            top - MARGIN,
            end - left + 2 * MARGIN,
            (y if key else bottom) - top + 2 * MARGIN,
        ],
        extent=[left, top, across, down],
        has_bars=direction != "outline",
        tooltip=lambda text: printable(text[:MOST_TOOLTIP_LETTERS]),
        LINE=LINE,
        BAR=BAR,
    )


def _stacked(box: Box, is_down: bool) -> Placed:
    """Going down, room is short from side to side. Going across, it is short from top to bottom."""
    details = box.details if is_down or not box.details else [", ".join(box.details)]
    room = (112 if box.kind != "answer" else 96) if is_down else 150
    if _width(box.title, "title") > 2.5 * room:  # a sentence, as in a survey
        room = 170
    lines = [(line, "title") for line in wrapped(box.title, TITLE * BOLD, room, 3)]
    lines += [(line, "small") for each in details for line in wrapped(each, SMALL, 170, 2)]
    breadth = max((_width(*line) for line in lines), default=0) + 2 * PADDING
    texts = [Text(breadth / 2, LINE * (at + 1) - 1, *line) for at, line in enumerate(lines)]
    words = wrapped(box.branch, SMALL, 104, 3 if is_down else 2)
    return Placed(box, breadth, LINE * len(lines) + 3 + (BAR + 2) * bool(box.bar), texts, words)


def _width(text: str, kind: str) -> float:
    return width(text, TITLE * BOLD if kind == "title" else SMALL)


def _tree(contents: list[Box], is_down: bool) -> list[Placed]:
    placed = {box.id: _stacked(box, is_down) for box in contents}
    shapes: dict[str, Shape] = {}
    for name, each in placed.items():
        if is_down:
            shapes[name] = Shape(
                each.height, each.width, each.words_height + STEM, each.words_width
            )
        else:
            shapes[name] = Shape(
                each.width, each.height, each.words_width + STEM, each.words_height
            )
        if each.box.parent:
            shapes[each.box.parent].children.append(shapes[name])
    for branch_length in (18, 12, 9) if is_down else (21,):  # a tall tree gets shorter branches
        arrange([*shapes.values()], branch_length, gap=6 if is_down else 2)
        if max(shape.start + shape.length for shape in shapes.values()) <= SCREEN_HEIGHT:
            break

    def point(along: float, across: float) -> tuple[float, float]:
        return (across, along) if is_down else (along, across)

    for name, each in placed.items():
        shape = shapes[name]
        each.x, each.y = point(shape.start, shape.middle - shape.breadth / 2)
        words_start = shape.start - shape.words_length
        each.words_x, each.words_y = point(words_start, shape.middle - shape.words_breadth / 2)
        if each.box.parent:
            parent = shapes[each.box.parent]
            start = parent.start + parent.length
            end = shape.start - max(child.words_length for child in parent.children)
            turn = (start + end) / 2
            stops = [(start, parent.middle), (turn, parent.middle), (turn, shape.middle)]
            stops += [(end, shape.middle), (shape.start, shape.middle)]
            points = ("{:.1f} {:.1f}".format(*point(*stop)) for stop in stops)
            each.path = "M{}C{} {} {}L{}".format(*points)
    return [*placed.values()]


def _outline(contents: list[Box]) -> list[Placed]:
    """One line for each box, which suits a deep tree or a narrow page."""
    placed: dict[str, Placed] = {}
    pitch = min(max(SCREEN_HEIGHT // len(contents), LINE + 3), 2 * LINE)
    height = min(pitch - 2, LINE + 6)
    for row, box in enumerate(contents):
        parts = [(line, "title") for line in wrapped(box.title, TITLE * BOLD, 330, 1)]
        parts += [(line, "small") for line in wrapped(", ".join(box.details), SMALL, 220, 1)]
        texts, x = [], float(PADDING)
        for part in parts:
            texts.append(Text(x + _width(*part) / 2, height / 2 + 4.3, *part))
            x += _width(*part) + PADDING
        each = placed[box.id] = Placed(box, x, height, texts, wrapped(box.branch, SMALL, 230, 1))
        each.words_x, each.y = INDENT * box.depth, pitch * row
        each.x, each.words_y = each.words_x + each.words_width, each.y + (height - LINE) / 2
        if box.parent:
            parent = placed[box.parent]
            start = f"{parent.words_x + PADDING} {parent.y + parent.height}"
            each.path = f"M{start}V{each.y + height / 2}H{each.x}"
    return [*placed.values()]
