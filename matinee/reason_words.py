"""The words of the reasons that both a run and the API give, and when a watched title may be named in one."""

BECAUSE, LIKE = "Because you watched ", "Like "
SAME_VIEWERS, SHARED_GENRES = "Watched by the same viewers", "Also "
"""In `similar_titles`. The API reads them back, so a change is a change of the published format."""
OUTWEIGHS_TRENDING = 1.3
"""A trending title is put down to the viewer's history only if that made it this much likelier."""
WATCHED, UNWATCHED = "Watched by other viewers", "In the catalogue"
