"""What lets another phone in: a link to record and a link to watch, each with its code."""

import io

import segno
from pydantic import BaseModel

from tretten_replay.text.message import Flag, Message
from tretten_replay.views.phone.words import Sentence

ADVICE = (
    Message("Join the same Wi-Fi as the computer. A guest network keeps devices apart."),
    Message("Turn off any VPN, on the phone and on the computer."),
    Message("Let Python through the computer's firewall, for private networks."),
    Message("Keep the computer awake. With no Wi-Fi, put it on one phone's hotspot."),
)
NOT_SHARED = Message(
    "Start it with {flag} to let phones in. Now only this computer can open it.", flag=Flag("lan")
)
NO_NETWORK = Message("This computer is on no network: join the phones' Wi-Fi, and start again.")
NO_KEY_PAGE = (
    Message("Scan the code to join"),
    Message("Ask whoever keeps the score to tap Invite, and point your camera at the code."),
    Message("The computer that serves this page shows it too."),
)


class Link(BaseModel):
    url: str
    code: str  # a QR code, as an image's `data:` address

    @classmethod
    def to(cls, url: str) -> "Link":
        return cls(url=url, code=_code(url).svg_data_uri(light="#fff", omitsize=True))


class Entrance(BaseModel):
    address: str
    record: Link
    watch: Link


class Invitation(BaseModel):
    entrances: list[Entrance]  # the likeliest first
    warning: Sentence | None  # why no phone can get in
    advice: list[Sentence]  # for a phone that cannot connect


def code_as_text(url: str, compact: bool) -> str:
    """Light on dark: in half blocks if `compact`, and otherwise in a terminal's escape codes."""
    text = io.StringIO()
    _code(url).terminal(text, border=2, compact=compact)
    return text.getvalue().rstrip("\n")


def _code(url: str) -> segno.QRCode:
    return segno.make_qr(url)
