"""Keep the long text of an open form on disk, and offer it again when the campaign is next opened."""

from pathlib import Path

from saves.drafts import Draft, new_draft_file, save_draft, waiting_drafts
from tui.kit.dialogs import offer
from tui.kit.form import FormInput
from tui.shell.state import UiState
from tui.text.lines import muted

_SHOWN = 400  # characters


def _draft_of(form: FormInput) -> Draft | None:
    """Return what was typed in a form, if that includes a field of several lines."""
    typed = [state for state in form.states if state.editor.text != state.initial]
    text = "\n\n".join(state.editor.text for state in typed if state.editor.multiline)
    if not text.strip():
        return None
    return Draft(form.title, text, {state.field.key: state.editor.text for state in typed})


class Drafts:
    def __init__(self, ui: UiState) -> None:
        self._ui = ui
        self._campaign: Path | None = None
        self._file: Path | None = None
        self._saved: Draft | None = None

    def update(self) -> None:
        """Make the draft on disk match the open forms. When a campaign has been opened, offer its drafts."""
        ui = self._ui
        if not ui.ready:
            return
        forms = (dialog for dialog in reversed(ui.dialogs) if isinstance(dialog, FormInput))
        draft = next(filter(None, map(_draft_of, forms)), None)
        if self._file and draft != self._saved:
            save_draft(self._file, draft)
            self._saved = draft
        if self._campaign != ui.ledger.folder and not ui.dialogs:
            self._campaign = ui.ledger.folder
            self._file = new_draft_file(self._campaign)
            for file, waiting in waiting_drafts(self._campaign).items():
                self._offer(file, waiting)

    def _offer(self, file: Path, draft: Draft) -> None:
        def resume() -> None:
            """Open a new note, since the record that another form was editing may have changed."""
            ui.actions.run(ui, "note")
            form = ui.dialogs[-1]
            assert isinstance(form, FormInput)
            form.fill(draft.fields if draft.title == form.title else {"text": draft.text})
            self.update()
            save_draft(file, None)

        ui = self._ui
        offer(
            ui,
            "Unsaved text",
            [muted(f"You were typing this in “{draft.title}”:"), draft.text[:_SHOWN]],
            ("Continue", "open it as a note", resume),
            ("Later", "ask again at the next start", lambda: None),
            ("Discard", "delete it", lambda: save_draft(file, None)),
        )
