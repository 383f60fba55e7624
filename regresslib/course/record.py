"""What a student's folder was given, so that their edit can be told from a correction."""

import json
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path

from ..words import languages
from .writing import write_whole

RECORD = ".regresslib-copy.json"
# The fingerprints of the first release's lessons, which it copied without a record.
RELEASED: dict[str, str] = json.loads(Path(__file__).with_name("released.json").read_bytes())


def cell_marks(content: bytes) -> list[str] | None:
    """A digest of what a person put in each cell that is not blank. None if it is no notebook."""
    try:
        cells = [
            [cell["cell_type"], "".join(cell["source"]), _attachments(cell)]
            for cell in json.loads(content)["cells"]
            if "".join(cell["source"]).strip()
        ]
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
    return [sha256(json.dumps(cell).encode()).hexdigest()[:16] for cell in cells]


def _attachments(cell: dict) -> list[tuple[str, str]]:
    pasted = (cell.get("attachments") or {}).items()
    return sorted((name, "".join(data)) for name, kinds in pasted for data in kinds.values())


def fingerprint(name: str, content: bytes) -> str:
    """Running a notebook, saving it and clearing its outputs leave this as it was."""
    marks = cell_marks(content) if name.endswith(".ipynb") else None
    return sha256(content if marks is None else " ".join(["cells", *marks]).encode()).hexdigest()


@dataclass
class Record:
    # The lecturer's folder that this one follows, "." if it is that folder, or None.
    lessons: str | None = None
    language: str = "en"
    # By file name: the fingerprint of every version that was on offer,
    known: dict[str, list[str]] = field(default_factory=dict)
    # that of the last one to arrive, in its place or beside it,
    given: dict[str, str] = field(default_factory=dict)
    # and the cells of the notebook that it replaced.
    replaced: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def read(cls, directory: Path) -> "Record | None":
        """None if it is missing or damaged."""
        try:
            stored = json.loads((directory / RECORD).read_bytes())
            if stored.pop("format") == 1 and (record := cls(**stored))._is_sound():
                return record
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            pass
        return None

    @classmethod
    def assumed(cls, directory: Path) -> "Record":
        """With no record, only the first release's lessons can be known to be unedited."""
        return cls(given={name: RELEASED[name] for name in RELEASED if (directory / name).exists()})

    def _is_sound(self) -> bool:
        lists = [*self.known.values(), *self.replaced.values(), list(self.given.values())]
        return (
            self.language in languages()
            and isinstance(self.lessons, str | None)
            and all(
                isinstance(marks, list) and all(isinstance(mark, str) for mark in marks)
                for marks in lists
            )
        )

    def save(self, directory: Path) -> None:
        if self != Record.read(directory):
            content = json.dumps({"format": 1, **asdict(self)}, indent=1)
            write_whole(directory / RECORD, content.encode())
