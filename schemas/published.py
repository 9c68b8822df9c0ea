"""The tables of a published run. They spell out the viewer and the title that the steps know by number."""

from schemas import recommending, segments, similar, titles
from schemas.columns import Schema, column
from schemas.log import GENRES, MOVIE_ID, SEEN, TITLE, USER_ID


def _spelled_out(name: str, coded: Schema, **after: object) -> Schema:
    columns = {}
    for heading, described in coded.columns.items():
        if heading == "viewer":
            columns["user_id"] = USER_ID
        elif heading == "item":
            columns |= {"title": TITLE, "movie_id": MOVIE_ID}
        elif heading.endswith("_item"):
            role = heading.removesuffix("_item")
            columns[f"{role}_title"] = column(
                "str", f"The {role.replace('_', ' ')} title, if any.", nullable=True, required=described.required
            )
            columns[f"{role}_movie_id"] = MOVIE_ID
        elif str(described.dtype) == "category":
            columns[heading] = column(
                "str", described.description, nullable=described.nullable, required=described.required
            )
        else:
            columns[heading] = described
    return Schema(columns | after, name=name, description=coded.description, strict=True)


PUBLISHED = {
    schema.name: schema
    for schema in (
        _spelled_out("recommendations", recommending.RECOMMENDATIONS),
        _spelled_out("seen", SEEN),
        _spelled_out("trending", recommending.TRENDING),
        _spelled_out("lsh_recommendations", similar.LSH_RECOMMENDATIONS),
        _spelled_out("neighbours", similar.NEIGHBOURS),
        _spelled_out("top_titles", similar.TOP_TITLES, genres=GENRES),
        _spelled_out("features", segments.FEATURES),
        _spelled_out("segments", segments.SEGMENTS),
        _spelled_out("segment_moves", segments.SEGMENT_MOVES),
        _spelled_out("similar_titles", titles.SIMILAR_TITLES),
        _spelled_out("rules", titles.RULES),
        _spelled_out("titles", titles.TITLE_FIGURES),
    )
}
