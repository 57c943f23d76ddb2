"""Stored games into one file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from tretten_replay.app.store import Store
from tretten_replay.formats.files import Format, draft_of, exported
from tretten_replay.formats.vocabulary import Language
from tretten_replay.game.errors import TrettenError, UnreadableError, system_cause
from tretten_replay.store.backup import belongs_to_store, is_database
from tretten_replay.store.ledger import StoredGame
from tretten_replay.text.message import Message

_BY_SUFFIX: dict[str, Format] = {".csv": "csv", ".txt": "sheet"}
_A_FOLDER = Message('"{file}" is a folder: give {option} a file, such as games.jsonl')
_A_STORE = Message("{file} is a store, so it is left as it is: name another file")


def format_for(file: str) -> Format:
    return _BY_SUFFIX.get(Path(file).suffix.lower(), "jsonl")


class Export:
    """The games that are named, or else all that the format can carry."""

    def __init__(
        self, store: Store, names: Sequence[str], format: Format, lang: Language = "en"
    ) -> None:
        self._store, self._format, self._lang = store, format, lang
        ids = list(dict.fromkeys(store.load(name).id for name in names)) or store.ids()
        # Only a log can say that a game is deleted.
        listed = () if names or format == "jsonl" else store.games(with_deleted=True)
        self.left_out = {game.game for game in listed if game.deleted}
        self.ids = [game_id for game_id in ids if game_id not in self.left_out]
        self.lost: set[str] = set()  # what the format could not carry
        self.is_whole = True  # no game has been unreadable

    def games(
        self, on_error: Callable[[UnreadableError], object], on_changed: Callable[[str], object]
    ) -> Iterator[StoredGame]:
        """Those that can be read. `on_changed` gets the id of each whose seal is broken."""
        for game_id in self.ids:
            try:
                game = self._store.load(game_id)
            except UnreadableError as error:
                self.is_whole = False
                on_error(error)
                continue
            if game.broken_seal is not None:
                on_changed(game_id)
            yield game

    def pieces(self, games: Iterable[StoredGame]) -> Iterator[bytes]:
        return exported(games, self._format, self.lost, self._lang)

    def write(self, games: Iterable[StoredGame], file: str, option: str) -> None:
        """Whole or not at all. `option` is how the user gave the file."""
        path = Path(file)
        try:
            if not self.ids:
                raise _unwritten(file, Message("there are no games to export"))
            if path.is_dir():
                raise TrettenError(_A_FOLDER.fill(file=file, option=option))
            if belongs_to_store(path, self._store.path) or is_database(path):
                raise TrettenError(_A_STORE.fill(file=file))
            is_device = path.exists() and not path.is_file()  # or a pipe, which must stay one
            with (
                nullcontext(path) if is_device else draft_of(path.resolve()) as draft,
                draft.open("wb") as stream,
            ):
                stream.writelines(self.pieces(games))
                if not self.is_whole:
                    raise _unwritten(file, Message("name the games that can be read"))
        except OSError as error:
            raise _unwritten(file, system_cause(error)) from None


def _unwritten(file: str, cause: str) -> TrettenError:
    return TrettenError(Message("{file} was not written: {cause}", file=file, cause=cause))
