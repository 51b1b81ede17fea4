"""The two plain Textual apps that Gamewarden is measured against: `empty` and `table`."""

import sys

from textual.app import App


class Empty(App):
    def compose(self):
        from textual.widgets import Static

        yield Static("ready")


class Table(App):
    def compose(self):
        from textual.widgets import DataTable

        table = DataTable(cursor_type="row")
        table.add_columns("Day", "Date", "What happened")
        table.add_rows(
            (day, f"{day} Harvest 412", "ready, and a line of the usual length") for day in range(200)
        )
        yield table


if __name__ == "__main__":
    {"empty": Empty, "table": Table}[sys.argv[1]]().run()
