"""A stored table, as one phone sees it over HTTP."""

NAMES = ["North", "South", "East", "West", "Ann", "Bob", "Cy", "Di"]


class Phone:
    def __init__(self, server, code):
        self.server, self.code, self.path = server, code, f"/api/tables/{code}"

    @classmethod
    def at_new_table(cls, server, players=2, **settings):
        names = NAMES[:players] if isinstance(players, int) else players
        response = server.post("/api/tables", json={"players": names, **settings})
        assert response.status_code == 201, response.text
        return cls(server, response.json()["code"])

    @classmethod
    def in_play(cls, server, players=2, **settings):
        phone = cls.at_new_table(server, players, **settings)
        phone.call("split")
        return phone

    def look(self):
        return self._ok(self.server.get(self.path))

    def send(self, call, **fields):
        return self.server.post(f"{self.path}/calls", json={"call": call, **fields})

    def call(self, call, **fields):
        return self._ok(self.send(call, **fields))

    def refused(self, call, status=409, **fields):
        """The error, once it is certain that nothing changed."""
        before = self.look()
        response = self.send(call, **fields)
        assert response.status_code == status, response.text
        assert self.look() == before
        return response.json()["error"]

    def win(self, player, rows=None):
        self.call("bananas", player=player, force=True)
        if rows:
            self.judge(rows=rows)
        return self.call("ruling", verdict="bananas")

    def judge(self, **question):
        return self._ok(self.server.post("/api/judge", json={"table": self.code, **question}))

    def word(self, word):
        return self._ok(self.server.get(f"/api/words/{word}", params={"table": self.code}))

    def lines(self):
        """The history in words, oldest first."""
        return [past["call"]["text"] for past in self._ok(self.server.get(f"{self.path}/history"))["calls"]]

    @staticmethod
    def _ok(response):
        assert response.status_code == 200, response.text
        return response.json()


def hands(table):
    return [player["tiles"] for player in table["players"]]
