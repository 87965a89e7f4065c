"""The records."""

from companion.api.messages import Reply, download
from companion.api.route import Query, Routes
from companion.app import records
from companion.app.application import Application
from companion.app.requests.tables import Period, RecordsPage
from companion.app.views.times import local_day

routes = Routes()


@routes.add("GET", "/api/records")
def get_records(app: Application, asked: Query[RecordsPage]) -> records.ShownRecords:
    """Each player's figures, the Solitaire bests, and a page of the winning grids."""
    return records.records(app.tables, asked.period, asked.limit, asked.offset)


@routes.add("GET", "/ui/records")
def get_records_at_the_first_address(app: Application, asked: Query[RecordsPage]) -> records.ShownRecords:
    return get_records(app, asked)


@routes.add("GET", "/api/records.csv", media="text/csv")
def export_records(app: Application, asked: Query[Period]) -> Reply[bytes]:
    """A row for each player and hand."""
    name = (
        f"bananagrams-{'tonight' if asked.period == 'tonight' else 'records'}-{local_day(app.tables.now())}"
    )
    return download(records.as_csv(app.tables, asked.period), "text/csv", f"{name}.csv")
