"""Games written as they are said at the table: `play("Ana R3 B5 bank, Ben shadow4")`."""

from scorer import RuleError
from scorer.numstop import entries
from scorer.numstop.cards import parse_card
from scorer.numstop.position import Position
from scorer.numstop.replay import Game

ANA, BEN, CAI, DEE = 1, 2, 3, 4
PLAYERS = {"Ana": ANA, "Ben": BEN, "Cai": CAI, "Dee": DEE}
_ALONE = {
    "bank": entries.Bank,
    "hand-on": entries.HandOn,
    "set-aside": entries.SetAside,
    "infini": entries.Infini,
    "swipe": entries.Swipe,
    "joins": entries.Join,
    "leaves": entries.Leave,
    "is-up": entries.GiveTurn,
}
_TABLE = {"pile-empty": entries.EndRound(), "stop": entries.EndGame()}


def entries_of(text):
    """Besides cards and the words above: `flip:Ben`, `passe:Ben`, `malus:Ben:2:1` and `=12`, a total."""
    player = None
    for word in text.replace(",", " ").split():
        verb, *values = word.split(":")
        if word in PLAYERS:
            player = PLAYERS[word]
        elif word in _TABLE:
            yield _TABLE[word]
        elif word in _ALONE:
            yield _ALONE[word](player)
        elif values:
            kind = getattr(entries, verb.title())
            yield kind(player, PLAYERS[values[0]], *map(int, values[1:]))
        elif word.startswith("="):
            yield entries.Total(player, int(word[1:]))
        else:
            yield entries.Draw(player, parse_card(word))


def game_of(text="", **options):
    game = Game(Position.start(entries.Options(**options), [ANA, BEN, CAI]))
    for entry in entries_of(text):
        game = game.enter(entry)
    return game


def play(text="", **options):
    return game_of(text, **options).position


def refusal(text, **options):
    """Why the last entry is refused. All before it must be allowed."""
    *allowed, last = entries_of(text)
    game = game_of(**options)
    for entry in allowed:
        game = game.enter(entry)
    try:
        game.enter(last)
    except RuleError as error:
        return error.reason.code.removeprefix("numstop-")
    return None


def totals(position):
    return [seat.total for seat in position.seats]


def cards(position, player):
    return " ".join(map(str, position.seat(player).sequence.cards))
