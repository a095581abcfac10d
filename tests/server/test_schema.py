import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from tests.server.eavesdrop import GAMELESS, requests
from tests.server.harness import action, choices, skirmish
from tests.server.people import REMOVAL, bearer, seat

PAGE = Path(__file__).parents[2] / "docs/server.md"


@pytest.fixture(scope="module")
def schema(club):
    return club.call("GET", "/openapi.json")


def plain(route):
    return re.sub(r":\w+}", "}", route)


def test_the_schema_is_valid_and_it_and_the_manual_have_every_route(schema):
    OpenAPIV31SpecValidator(schema).validate()
    served = {(method, plain(route)) for method, route in [*requests(skirmish(), "", ""), *GAMELESS] if "/api" in route}
    assert {(method.upper(), path) for path, methods in schema["paths"].items() for method in methods} == served
    listed = re.findall(r"^\| `(GET|POST|PUT|DELETE) ([^`?]+)", PAGE.read_text(), re.MULTILINE)
    assert {(method, f"/api{path}") for method, path in listed} == served


def test_replies_are_as_the_schema_says(schema, club):
    def check(method, route, reply):
        operation = schema["paths"][plain(route)][method.lower()]
        assert ("requestBody" in operation) == (method in ("POST", "PUT")), route
        responses = operation["responses"]
        content = responses.get(str(reply.status_code), responses["default"])["content"]
        described = content[reply.headers["content-type"].partition(";")[0]]["schema"]
        if "json" in reply.headers["content-type"]:
            Draft202012Validator(described | {"components": schema["components"]}).validate(reply.json())

    india = seat(club, skirmish())["India"]
    shown = india.look()
    check("POST", "/api/games/{id}/actions", india.send(action(shown, choices(shown)[0]), base=shown["tag"]))
    check("POST", "/api/games/{id}/actions", india.attempt("propose", amendment=REMOVAL))
    for (method, route), [options, *_] in requests(skirmish(), india.token, "").items():
        path = plain(route).format(id=india.id, game="ww3", lens=options.pop("lens", ""))
        options.get("params", {}).pop("played", None)
        if not route.endswith("/board"):  # it takes a second
            check(method, route, club.http.request(method, path, headers=bearer(india.token), **options))
