"""Changes to the address that select something, and links from a selection to other pages."""

from dash import html

from pages.address import Address
from pages.components import Component, Content, change_view


def select(pick: str, *of: str) -> dict[str, object]:
    return {"pick": pick, "of": list(of)}


def link_to(content: Content, pick: str, *of: str) -> Component:
    return change_view(content, select(pick, *of), className="link")


def details_heading(
    title: Content, subtitle: Content, *also_cleared: str, reopen: bool = False
) -> Component:
    nothing: dict[str, object] = dict.fromkeys(["pick", "of", *also_cleared]) | (
        {"reopen": True} if reopen else {}
    )
    close = change_view("×", nothing, className="close", title="Clear the selection")
    return html.Div([close, html.H2(title), html.P(subtitle, className="muted")])


def feature_links(address: Address, key: str) -> Component:
    """To the same gene or drug, given as kind:id, on the other pages."""
    kind, _, name = key.partition(":")
    places = {
        "Rank all against it": address.elsewhere("/explore", feature=key),
        "Its edges": address.elsewhere("/relevance", pick="node", of=key),
    }
    if kind == "gene":
        places["Its contexts"] = address.elsewhere("/contexts", pick="gene", of=name)
    links = [html.A(text, href=to.href) for text, to in places.items() if to.path != address.path]
    return html.Div(links, className="names")
