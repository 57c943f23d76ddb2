"""An audit as a page: the case file above the replay of the hands that it covers."""

from tretten_replay.analysis.audit import Audit
from tretten_replay.views.audit.case_file import scope_of, sections, tally
from tretten_replay.views.audit.rows import Commands
from tretten_replay.views.html.replay_page import replay_page


def audit_page(report: Audit, commands: Commands) -> str:
    first = report.move or next(iter(report.cases), None)
    return replay_page(
        report.replay,
        template="audit.html",
        at=(first.hand, first.move or 0) if first else None,
        hands=report.hands,
        scope="" if report.hand is None else f", {scope_of(report)}",
        tally="" if report.move else tally(report),
        sections=list(sections(report, commands)),
    )
