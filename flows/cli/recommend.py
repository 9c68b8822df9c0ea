"""`matinee recommend`."""

from argparse import Namespace

from flows.cli.terminal import show, show_json
from matinee.results.reader import PublishedRun


def main(arguments: Namespace) -> None:
    answer = PublishedRun.live(arguments.out).viewer(arguments.user_id)
    if arguments.json:
        show_json(answer)
        return
    if answer["simulated"]:
        show("These results are from the simulated sample.")
    about = answer["segment_name"] or "no segment" if answer["known"] else "not in the log, so this is what is trending"
    if answer["lapsed"]:
        about += " (lapsed)"
    titles = answer["recommendations"]
    width = max((len(row["title"]) for row in titles), default=0)
    show(
        f"{answer['user_id']}: {about}",
        *(f"{row['rank']:3}. {row['title']:{width}}  {row['reason']}" for row in titles),
    )
    if not titles:
        show("This viewer has seen every title.")
