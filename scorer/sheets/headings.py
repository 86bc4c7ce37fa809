"""What the headings of columns and rows mean, in English, German and French."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from scorer.sheets.cells import number_in, read_name

TOTAL, GAME, PLACE, ASIDE = "total", "game", "place", "aside"
"""Meanings besides the fields of a `Row`."""

PAD_FIELDS = ("points", "phase", "laid", "completed")

_FIRST_CHOICE = {
    "round": "round, runde, manche",
    "player": "player, name, spieler, joueur",
    "cards": "cards, karten, cartes",
    "points": "points, punkte",
    "laid": "laid, ausgelegt, abgelegt, posé, posée",
    "phase": "phase",
    "event": "event",
    "completed": "completed, phase completed, geschafft, réussi, réussie",
}
_SECOND_CHOICE = {
    "round": "hand, deal, rd, rnd, rounds, runden, durchgang, manches, donne, tour, turn",
    "player": "player name, players, who, spielername, spielerin, mitspieler, joueurs, nom, prénom",
    "cards": "cards left, cards in hand, leftover cards, restkarten, handkarten, cartes restantes",
    "points": "score, final score, round score, hand score, round points, penalty, penalty points, pts, "
    "point, scores, strafpunkte, minuspunkte, punktzahl, pkt, pénalité, pénalités",
    "laid": "laid down, phase laid, phase ausgelegt, phase posée",
    "phase": "current phase, final phase, last phase, phase reached, phase attempted, "
    "ph, level, marche, étape",
    "completed": "completed phase, phase complete, complete, made, made phase, phase made, done, phase done, "
    "phases completed, phase geschafft, phase réussie, phases, phasen",
    "date": "date, datum, day, tag, jour, played on, date played",
    "winner": "winner, winners, won, sieger, gewinner, gagnant, vainqueur",
    GAME: "game, games, spiel, partie, jeu",
    PLACE: "place, rank, platz, rang, classement",
    ASIDE: "dealer, out, went out, time, note, notes, comment, comments, average, wins, geber, "
    "notiz, notizen, bemerkung, schnitt, durchschnitt, donneur, remarque, remarques, moyenne, "
    "no, nr, n°, number, nummer, numéro, id, index",
}
"""Each counts only where none before it has the same meaning: beside `Points`, `Score` is an extra column."""

_TOTALS = re.compile(r"(sub|sous)?tota(ls?|ux)|sum|(zwischen|end)?summe|gesamt\w*|endstand|somme|cumul\w*|σ")
_FILLERS = {"no", "nr", "n°", "number", "du", "de", "der"}
_ROUND_MARKS = {"", "r", "h", "st", "nd", "th"}
_NAME_END = re.compile(r"(?:['’]s)?[\s_:.,(-]+|(?<=[a-z])(?=[A-Z])")
_LONGEST = 80


def _words(heading: str) -> list[str]:
    spaced = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:_LONGEST]).casefold())
    plain = "".join(char for char in spaced if not unicodedata.combining(char))
    words = re.findall(r"n°|[^\W\d_]+|[0-9]+", plain)
    return [word for word in words if word not in _FILLERS] or words


_EXACT = {word: meaning for meaning, words in _FIRST_CHOICE.items() for word in words.split(", ")}
_RANKED = {
    " ".join(_words(word)): (rank, meaning)
    for first_rank, choices in ((1, _FIRST_CHOICE), (100, _SECOND_CHOICE))
    for meaning, words in choices.items()
    for rank, word in enumerate(words.split(", "), first_rank)
}


@lru_cache(maxsize=4096)
def _ranked(heading: str) -> tuple[int, str]:
    if exact := _EXACT.get(heading.lower().strip("#:*? ")):
        return 0, exact
    if any(map(_TOTALS.fullmatch, words := _words(heading))):
        return 0, TOTAL
    unbracketed = _words(re.sub(r"[(\[].*", "", heading[:_LONGEST]))
    return _RANKED.get(" ".join(words)) or _RANKED.get(" ".join(unbracketed)) or (0, "")


def meaning(heading: str) -> str:
    """What a heading means, or "" for an unknown one such as a player's name."""
    return _ranked(heading)[1]


def columns(cells: Sequence[str]) -> dict[str, int]:
    """Where each field of a `Row`, the date and the winner stand. With no round, `Game` counts the rounds."""
    found: dict[str, int] = {}
    for (_, field), place in sorted((_ranked(cell), place) for place, cell in enumerate(cells) if cell):
        if field in (*_FIRST_CHOICE, "date", "winner"):
            found.setdefault(field, place)
    for place, cell in enumerate(cells):
        if meaning(cell) == GAME:
            found.setdefault("round", place)
        if cell.lower() == "hand" and place != found["round"] and "points" not in found:
            found.setdefault("cards", place)
    return found


def twins(cells: Sequence[str], place: int) -> list[int]:
    """This place, and any other with the same heading."""
    return [other for other, cell in enumerate(cells) if _ranked(cell) == _ranked(cells[place])]


@lru_cache(maxsize=4096)
def round_in(heading: str) -> tuple[int, str] | None:
    """The round and the field of a heading such as `3`, `3rd`, `Round 3` or `R3 phase`."""
    if (number := number_in(heading.removesuffix("."))) is not None:
        return number, "points"
    words = _words(heading)
    numbers = [word for word in words if word.isascii() and word.isdigit()]
    rest = [
        word
        for word in words
        if word not in (*numbers, *_ROUND_MARKS) and meaning(word) not in ("round", GAME)
    ]
    field = meaning(" ".join(rest)) if rest else "points"
    return (int(numbers[0]), field) if len(numbers) == 1 and field in PAD_FIELDS else None


def player_in(heading: str) -> tuple[str, str] | None:
    """The name and the field of a heading such as `Ann Score` or `Phase (Ann)`."""
    text = heading[:_LONGEST].removesuffix(")") if "(" in heading else heading[:_LONGEST]
    for gap in _NAME_END.finditer(text):
        before, after = text[: gap.start()], text[gap.end() :]
        for name, field in ((before, meaning(after)), (after, meaning(before))):
            if field in (*PAD_FIELDS, TOTAL) and _is_name(name):
                return read_name(name), field
    return None


def _is_name(heading: str) -> bool:
    return not (re.fullmatch(r"[\d\s#.,/:+–—-]*", heading) or meaning(heading) or round_in(heading))
