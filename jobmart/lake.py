"""Read a folder of exports as if it were a warehouse."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

import duckdb
import polars as pl
from duckdb import DuckDBPyConnection

from jobmart.errors import ArgumentError, MissingSiteFileError, MixedSitesWarning, one_of, warn
from jobmart.helpers.declaration import Helper
from jobmart.helpers.selection import SITE, Selection
from jobmart.settings import Settings
from jobmart.store.connections import reading
from jobmart.store.exports import Export, exports_in
from jobmart.store.lake_views import LakeViews, told_apart_as, views_of
from jobmart.store.lookups import has_site_file
from jobmart.store.replacing import stamp_of
from jobmart.store.site_terms import CURRENCY, FISCAL_YEAR, ZONE, differences
from jobmart.warehouse import Names, Warehouse, Where
from jobmart_loaders import JobmartError

_ONE_SITE = "choose one with --where site=NAME, or for a report with --site"


class Lake(Warehouse):
    """The helpers also take `site` in `by` and `where`. A name that several sites have is shown as `ann (alpha)`."""

    _IF_NOT_BUILT = "Export each site again, with this version of jobmart."

    def __init__(self, settings: Settings, sites: Sequence[str] | None = None, stamp: str | None = None) -> None:
        """With no `sites`, it follows whichever are there. With a `stamp`, it refuses to see a later export."""
        self._settings, self._sites, self._stamp = settings, sites, stamp
        self._exports()

    def _exports(self) -> tuple[Export, ...]:
        every = exports_in(self.path)
        if not every:
            raise JobmartError(f"{self.path} is a folder, but holds no export. `jobmart export FOLDER` writes one.")
        if self._sites is None:
            return tuple(every)
        if not (names := [each.site for each in every if each.site]):
            raise ArgumentError(f"{self.path} was exported without --site, so it has no sites.")
        chosen = {one_of(each, names, SITE) for each in self._sites}
        return tuple(each for each in every if each.site in chosen)

    def _now(self) -> str:
        return stamp_of(each.manifest for each in exports_in(self.path))

    def _views(self) -> LakeViews:
        return _views_of(self._exports(), self._now())

    def _of_sites(self, sites: Sequence[str]) -> Lake:
        return Lake(self._settings, sites, self._stamp)

    @contextmanager
    def _held(self) -> Iterator[Warehouse]:
        yield Lake(self._settings, self._sites, self._now())

    @contextmanager
    def _reading(self) -> Iterator[DuckDBPyConnection]:
        """Nothing keeps an export out, so an answer counts only if none came meanwhile."""
        stamp = self._stamp or self._now()
        try:
            views = self._views()
            with reading(replace(self._settings, db=views.db)) as connection:
                yield connection
        except duckdb.IOException as error:
            raise JobmartError(f"a file in {self.path} cannot be read: {error}") from error
        finally:
            if self._now() != stamp:
                raise JobmartError(f"a site exported to {self.path} while it was being read. Ask again.")

    def _currency(self, where: Where) -> str | None:
        return Warehouse._currency(self._chosen_by(Selection.of(None, None, None, None, where)), None)

    def _answer(self, helper: Helper, asked: Selection, cluster: Names, options: Mapping[str, object]) -> pl.DataFrame:
        lake = self._chosen_by(asked)
        sites = [each.site for each in lake._exports() if each.site]
        rest = asked.only(*asked.names - {SITE}) if sites else asked
        if helper.across_sites == "needs_one" and len(sites) > 1:
            raise ArgumentError(f"each site has rates of its own, so {_ONE_SITE}.")
        if not sites or not (SITE in asked.by or helper.across_sites == "answers_for_each"):
            lake._check_terms(helper, rest)
            return Warehouse._answer(lake, helper, rest, cluster, options)
        with lake._asking(helper, rest, cluster) as (names, selection):
            answers = [each for site in sites for each in self._of_site(site, helper, selection, options)]
            frame = pl.concat(answers, how="vertical_relaxed")
            if SITE in asked.by:
                frame = frame.select(*asked.keys, pl.exclude(asked.keys))
                frame = frame.sort("period", nulls_last=True, maintain_order=True) if asked.period else frame
            return helper.laid_out(frame, replace(selection, by=list(dict.fromkeys([*asked.by, SITE]))), names)

    def _of_site(
        self, site: str, helper: Helper, selection: Selection, options: Mapping[str, object]
    ) -> list[pl.DataFrame]:
        """Its answer, unless it has no grants or the like to list."""
        with self._of_sites([site])._reading() as connection:
            if helper.site_file and not has_site_file(connection, helper.site_file):
                return []
            try:
                frame = self._figures(connection, helper, _as_at(site, selection), options)
            except MissingSiteFileError as error:
                raise MissingSiteFileError(f"at site {site}, {error} Or give --where 'site!={site}'.") from None
        return [frame.select(pl.lit(site).alias(SITE), pl.all())]

    def _chosen_by(self, selection: Selection) -> Lake:
        sites = [each.site for each in self._exports() if each.site]
        if not sites or SITE not in selection.filtered:
            return self
        comparisons = [each for each in selection.comparisons if each.name == SITE]
        if any(each.sign != "!=" for each in comparisons):
            raise ArgumentError("site is a name, so it takes only = and !=.")
        wanted = {one_of(str(each).strip(), sites, SITE) for each in selection.where.get(SITE, sites)}
        if not (chosen := wanted - {one_of(str(each.value).strip(), sites, SITE) for each in comparisons}):
            raise ArgumentError("where leaves no site.")
        return self._of_sites(sorted(chosen))

    def _check_terms(self, helper: Helper, selection: Selection) -> None:
        differing = {} if helper.across_sites == "lists" else differences(self._views().terms)
        if "cluster" in selection.by:  # No row then has the days of two sites.
            differing.pop(ZONE, None)
        matters = {
            ZONE: bool(selection.period or selection.start or selection.end),
            FISCAL_YEAR: (selection.period or "").startswith("fiscal_"),
            CURRENCY: helper.across_sites == "adds_money",
        }
        for term in filter(matters.get, differing):
            raise ArgumentError(f"{differing[term]}, so their figures do not add up. Add --by site, or {_ONE_SITE}.")
        if ZONE in differing:
            warn(MixedSitesWarning(f"{differing[ZONE]}. Totals of all time add up, but each site's days are its own."))


@lru_cache(maxsize=64)
def _views_of(exports: tuple[Export, ...], _stamp: str) -> LakeViews:
    return views_of(exports)


def _as_at(site: str, selection: Selection) -> Selection:
    """With the names as that site spells them. Those of other sites stay, and match nothing."""

    def own(value: object) -> object:
        return value.removesuffix(told_apart_as("", site)) if isinstance(value, str) else value

    return replace(
        selection,
        where={name: [*map(own, values)] for name, values in selection.where.items()},
        comparisons=[replace(each, value=own(each.value)) for each in selection.comparisons],
    )
