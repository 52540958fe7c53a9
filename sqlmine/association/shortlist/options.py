"""All that `shortlist` takes."""

from sqlmine.association.options import ShortlistOptions
from sqlmine.association.shortlist.kind import SHORTLIST_KIND
from sqlmine.store.options import PublishOptions


class ShortlistCall(ShortlistOptions, PublishOptions, command="shortlist"):
    kind = SHORTLIST_KIND
