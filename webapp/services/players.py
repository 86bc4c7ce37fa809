"""Who is who: which of two namesakes sits down, and two entries for one person."""

from collections.abc import Sequence

from scorer.names import clean_name, name_key
from scorer.reasons import Answers, Code, Query, Reason, RuleError
from webapp.store import Store

_COMPANIONS_NAMED = 3


def who_is_meant(store: Store, typed: Sequence[str], answers: Answers) -> list[str]:
    """A name for each seat that stands for one person only.

    `picked` in `answers` has a line for each name that was tapped.
    """
    names = [answers.get(f"seat-{place}") or clean_name(name) for place, name in enumerate(typed)]
    for place, name in enumerate(names):
        others = names[:place] + names[place + 1 :]
        twice = name_key(name) in map(name_key, names[:place])
        settled = f"seat-{place}" in answers or name in answers.get("picked", "").splitlines()
        if twice or not (settled or _is_plain(store, name, others)):
            raise _which(store, name, f"seat-{place}", others if twice else names[:place], twice)
    return names


def latecomer(store: Store, typed: str, seated: Sequence[str], left: Sequence[str], answers: Answers) -> str:
    """As `who_is_meant`, for one typed name. Any name that is known is asked about."""
    name = clean_name(typed)
    if "seat-0" in answers or not store.players.namesakes(name):
        return answers.get("seat-0") or name
    raise _which(store, name, "seat-0", seated, name_key(name) in map(name_key, seated), left)


def _is_plain(store: Store, name: str, others: Sequence[str]) -> bool:
    """Nobody has the name yet, or only one who has played with somebody at this table."""
    namesakes = store.players.namesakes(name)
    if len(namesakes) != 1:
        return not namesakes
    ((player, own),) = namesakes.items()
    met = set(map(name_key, store.players.companions(player)))
    return name_key(own) == name_key(name) and not met.isdisjoint(map(name_key, others))


def _which(
    store: Store, name: str, field: str, seated: Sequence[str], twice: bool, left: Sequence[str] = ()
) -> Query:
    choices = []
    for player, own in store.players.namesakes(name).items():
        if name_key(own) not in map(name_key, seated):
            values = {"name": own, "names": tuple(store.players.companions(player)[:_COMPANIONS_NAMED])}
            code = Code.ANSWER_COMES_BACK if own in left else Code.ANSWER_KNOWN_PERSON
            choices.append((Reason(code, values), {field: own}))
    free = store.players.free_name(name, seated)
    choices.append((Reason(Code.ANSWER_NEW_PERSON, {"name": free}), {field: free}))
    return Query(Reason(Code.NAME_TWICE if twice else Code.WHICH_NAMESAKE, {"name": name}), *choices)


def rename(store: Store, player: int, name: str, answers: Answers) -> None:
    """Renames a player. If the name is taken, it asks whether that is a namesake or the same person."""
    with store.writing():
        player, owner = store.mergers.present(player), store.players.find(name)
        if owner is None or owner == player or answers.get("namesake"):
            store.players.rename(player, answers.get("namesake") or name)
        elif answers.get("same"):
            merge(store, player, owner)
        else:
            free = store.players.free_name(name)
            choices = [(Reason(Code.ANSWER_NEW_PERSON, {"name": free}), {"namesake": free})]
            if not store.players.have_met(player, owner):
                choices.insert(0, (Reason(Code.ANSWER_SAME_PERSON), {"same": "1"}))
            raise Query(Reason(Code.NAME_TAKEN, {"name": clean_name(name)}), *choices)


def merge(store: Store, player: int, into: int) -> None:
    """Gives the player's games, those in the bin too, to the other."""
    with store.writing():
        player, into = store.mergers.present(player), store.mergers.present(into)
        names = store.players.names([player, into])
        if player == into or len(names) < len({player, into}):
            return
        if store.players.have_met(player, into):
            raise RuleError(Code.MERGE_HAVE_MET, names=tuple(names.values()))
        games = store.games.of_player(player)
        store.mergers.add(player, into, games)
        _hand_over(store, games, player, into)


def separate(store: Store, player: int, from_: int) -> None:
    """Takes a merger back. Games that were played since stay where they are."""
    with store.writing():
        if store.mergers.present(from_) == from_ and (games := store.mergers.remove(player, from_)):
            store.players.rename(player, store.players.free_name(store.players.names([player])[player]))
            _hand_over(store, games, from_, player)


def _hand_over(store: Store, games: Sequence[int], old: int, new: int) -> None:
    store.games.hand_over(games, old, new)
    store.photos.hand_over(games, {old: new})
