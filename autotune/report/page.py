"""A recipe as one HTML page, with no script and nothing to fetch."""

from importlib import resources

import jinja2

from autotune.core.patterns import kind_title
from autotune.recipe.schema import Recipe
from autotune.recipe.summary.remarks import remarks
from autotune.recipe.summary.sites import SiteView, changes, site_views
from autotune.recipe.summary.words import count, milliseconds, summary
from autotune.report import findings
from autotune.terminal import printable

_SITES_IN_A_STRIP = 72  # More would make the map's cells too narrow to point at.


def render(recipe: Recipe, path: str) -> str:
    """The page for the recipe saved at `path`."""
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters.update(ms=milliseconds, counted=count, percent=_percent, kind=kind_title)
    files = resources.files(__package__)
    template = environment.from_string(files.joinpath("page.html.jinja").read_text("utf-8"))
    rows, sites = findings.rows(recipe), site_views(recipe)
    site_times = [_site_times(site) for site in sites]
    return template.render(
        style=files.joinpath("page.css").read_text("utf-8"),
        recipe=recipe,
        setting=findings.setting(recipe),
        summary=summary(recipe),
        remarks=remarks(recipe),
        usage_line=findings.usage_line(recipe, path),
        changes=changes(recipe),
        rows=rows,
        extra=findings.extra_columns(rows),
        longest_plan=max((max(row.timing.ms.high, row.timing.ms.value) for row in rows), default=0),
        sites=sites,
        site_times=site_times,
        longest_site=max((max(times) for times in site_times if times), default=0),
        strip=min(_SITES_IN_A_STRIP, len(sites)),
        rejections=_rejections(sites),
    )


def _percent(value: float, whole: float) -> str:
    return f"{100 * value / whole if whole else 0:.1f}%"


def _site_times(site: SiteView) -> tuple[float, float] | None:
    """The site's time alone, in stock and with the recipe, if both were measured."""
    try:
        before = sum(layer.times[str(layer.stock)] for layer in site.layers)
        return before, sum(layer.times[str(layer.choice)] for layer in site.layers)
    except KeyError:
        return None


def _rejections(sites: list[SiteView]) -> dict[tuple[str, str], list[tuple[int, str]]]:
    """For each choice and reason, the layers with the index of their site."""
    groups: dict[tuple[str, str], list[tuple[int, str]]] = {}
    for index, site in enumerate(sites):
        for layer in site.layers:
            for rejection in layer.rejected.items():
                groups.setdefault(rejection, []).append((index, layer.name))
    return dict(sorted(groups.items(), key=lambda item: -len(item[1])))
