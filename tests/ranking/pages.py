"""Reading a page as a reader would."""

from bs4 import BeautifulSoup


class Page(BeautifulSoup):
    def words(self, selector):
        """The text of each match, with its spacing made plain."""
        return [" ".join(element.get_text(" ").split()) for element in self.select(selector)]

    def says(self, selector="main"):
        return " ".join(self.words(selector))

    def links(self, selector="main"):
        return [link["href"] for link in self.select(f"{selector} a")]

    def ranking(self):
        """The heat map's rows, as rank, name and overall score."""
        return list(zip(*map(self.words, ("td.rank", ".heat-map .who", "td.overall")), strict=True))

    def names(self):
        return self.words(".who")


def read(client, url, status=200, **parameters):
    response = client.get(url, parameters or None)
    assert response.status_code == status
    return Page(response.content, "html.parser")
