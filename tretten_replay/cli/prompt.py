"""The line that the person at the table types on, wherever standard output goes."""

import os
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from itertools import chain
from pathlib import Path
from typing import TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output

from tretten_replay.app.recording import table
from tretten_replay.app.recording.new_table import AskPlayers
from tretten_replay.app.recording.reports import Report
from tretten_replay.cli.language import letters_followed
from tretten_replay.formats.sheet.names import written_name
from tretten_replay.formats.sheet.shorthand import as_typed
from tretten_replay.formats.vocabulary import Language, language_of_locale, spellings
from tretten_replay.game.errors import TrettenError
from tretten_replay.game.names import unaccented
from tretten_replay.text.catalogues import locale_spoken
from tretten_replay.text.safe import safe
from tretten_replay.text.translation import said
from tretten_replay.views.terminal.recorder import ask_view

_STD_OUTPUT_HANDLE = -11


def _completions(first: bool, lang: Language | None) -> list[str]:
    entries = ("line", "request") if first else ("in_line", "in_request")
    lists = (spellings(f"recorder.completions.{each}", str, lang) for each in entries)
    return [word.removesuffix("…") for word in dict.fromkeys(chain(*lists))]


class WordCompleter(Completer):
    """Names and keywords, from a beginning in any case and with or without accents.

    The reader's own words come before those of other languages.
    """

    def __init__(self) -> None:
        self.names: Sequence[str] = ()

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        before = document.text_before_cursor
        word = before.replace(",", " ").replace(":", " ").rpartition(" ")[2]
        first = not before[: len(before) - len(word)].strip()
        names = [written_name(name) + " " * first for name in self.names]
        own = language_of_locale(locale_spoken())
        for group in (names, _completions(first, own), _completions(first, None)):
            # A name comes alone, so that one Tab is enough for it.
            if found := [each for each in group if unaccented(each).startswith(unaccented(word))]:
                yield from (Completion(each, -len(word)) for each in found)
                return


class Prompt:
    def __init__(self) -> None:
        keys = KeyBindings()

        @keys.add("c-c", filter=Condition(lambda: bool(self._session.default_buffer.text)))
        def clear_line(event: KeyPressEvent) -> None:
            event.current_buffer.reset()

        self.completer = WordCompleter()
        self._session: PromptSession[str] = PromptSession(
            completer=self.completer,
            complete_while_typing=False,
            reserve_space_for_menu=0,
            key_bindings=keys,
        )

    def hold(
        self,
        dialogue: table.Dialogue[None],
        show: Callable[[Report], None],
        before_each: Callable[[], None] = lambda: None,
    ) -> None:
        """Until the person stops."""
        # Keys typed between prompts wait unseen, so not even Ctrl-C cuts into a write.
        with self._session.input.raw_mode(), suppress(EOFError, KeyboardInterrupt):
            told = next(dialogue)
            while True:
                before_each()
                answer = None
                try:
                    if isinstance(told, table.Ask):
                        answer = self._put(told)
                    else:
                        show(told)
                except (EOFError, KeyboardInterrupt):
                    told = dialogue.throw(EOFError())
                except TrettenError as error:
                    told = dialogue.throw(error)
                else:
                    told = next(dialogue) if answer is None else dialogue.send(answer)

    def _put(self, ask: table.Ask) -> str:
        if isinstance(ask, table.AskLine):
            self.completer.names = ask.names
        elif isinstance(ask, AskPlayers) and ask.last and not self.completer.names:
            self.completer.names = ask.last.players
            self._session.history.append_string(as_typed(ask.last.players))  # for Up
        default = as_typed(ask.players) if isinstance(ask, table.AskSeating) else ""
        return self.ask(*ask_view(ask, letters_followed()), default)

    def ask(self, question: str, status: str = "", default: str = "") -> str:
        """A line. The `status` stands above the question until it is answered."""

        def message() -> StyleAndTextTuples:
            width = max(self._session.output.get_size().columns - 1, 1)
            wrapped = (
                textwrap.wrap(self._shown(line), width, subsequent_indent="   " * line[0].isdigit())
                for line in said(status).split("\n")
                if line
            )
            lines = () if is_done() else chain(*wrapped)
            above = [("italic", f"{line}\n") for line in lines]
            return [*above, ("bold", f"{self._shown(question)} > ")]

        return self._session.prompt(message, default=default).strip()

    def _shown(self, text: str) -> str:
        """prompt_toolkit would make `?` of a suit that the terminal lacks, which means none."""
        encoding = self._session.output.encoding() or "utf-8"
        return safe(text).encode(encoding, "tretten").decode(encoding)


@contextmanager
def at_terminal(output_taken: bool) -> Iterator[bool]:
    """Gives True if the person is to be spoken to on standard error, which then reaches them."""
    aside = output_taken or not _is_terminal(sys.stdout)
    with ExitStack() as stack:
        if aside and not _is_terminal(sys.stderr):
            own = "CONOUT$" if sys.platform == "win32" else os.ttyname(sys.stdin.fileno())
            screen = stack.enter_context(Path(own).open("w", errors="tretten"))
            stack.enter_context(redirect_stderr(screen))
        if aside:
            stack.enter_context(_as_windows_output(sys.stderr))
        output = create_output(sys.stderr if aside else sys.stdout)
        stack.enter_context(create_app_session(output=output))
        yield aside


def _is_terminal(stream: TextIO) -> bool:
    """Not `isatty`, which on Windows is true of NUL."""
    try:
        os.get_terminal_size(stream.fileno())
    except (OSError, ValueError):
        return False
    return True


@contextmanager
def _as_windows_output(screen: TextIO) -> Iterator[None]:
    """On Windows, prompt_toolkit draws on the standard output handle, whatever stream it is given.

    `sys.stdout` has its own copy of the handle, and keeps writing where it was sent.
    """
    if sys.platform != "win32":
        yield
    else:
        import ctypes
        import msvcrt

        def draw_on(stream: TextIO) -> None:
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
            ctypes.windll.kernel32.SetStdHandle(_STD_OUTPUT_HANDLE, handle)

        draw_on(screen)
        try:
            yield
        finally:
            draw_on(sys.stdout)
