"""Which column is the title, the reader, the time: by its usual names, or as the user says."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import Literal

from reco_helpers.support.arguments import did_you_mean
from reco_helpers.support.tables import one_line
from reco_helpers.support.text import fold

# A column's name, several names, False for "there is none", or None for "find it".
Choice = str | Sequence[str] | Literal[False] | None


@lru_cache(4096)
def words(name: str) -> str:
    """A name in plain words: " Réf_Article " and "refArticle" both give "ref article"."""
    found = re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))
    return " ".join(word for word in found if word not in {"de", "d", "du", "l", "la", "of"})


def spelled_like(wanted: str, names: Sequence[str]) -> list[str]:
    """That very name, or else those that differ from it in case, accents or punctuation."""
    return [wanted] if wanted in names else [n for n in names if words(n) == words(wanted)]


@lru_cache(4096)
def _rank(name: str, usual: tuple[str, ...]) -> float:
    """The place of the first pattern that the name fits, or infinity."""
    # The second of two columns called "titre" is "titre (2)", and is just as likely.
    name = re.sub(r"( \(\d+\)|\.\d+)$", "", name)
    # Drupal's "field_body" or "attributes.body.value" comes just after a plain "body".
    unwrapped = re.sub(r"^(field_|(attributes|fields|node)\.)|\.value$", "", name)
    for place, pattern in enumerate(usual):
        if re.fullmatch(pattern, words(name)):
            return place
        if re.fullmatch(pattern, words(unwrapped)):
            return place + 0.5
    return inf


@dataclass(frozen=True)
class Role:
    """What a column is for. `usual` holds patterns of `words`, from surest to least sure."""

    argument: str
    usual: tuple[str, ...]
    joins: bool = False  # whether several columns can fill it together
    choice: Choice = None

    def given(self, choice: Choice) -> "Role":
        several = self.joins and isinstance(choice, list | tuple) and len(choice) > 0
        one = isinstance(choice, str) or choice is None or choice is False
        if not one and not several:
            raise TypeError(f"{self.argument} must be the name of a column, but got {choice!r}.")
        return replace(self, choice=choice)

    @property
    def named(self) -> list[str]:
        return [self.choice] if isinstance(self.choice, str) else [*map(str, self.choice or [])]

    def recognises(self, name: str) -> bool:
        if len(name) > 100:  # a text, which isn't worth a look
            return False
        usual = _rank(name, self.usual) < inf
        return usual or (bool(self.choice) and words(name) in map(words, self.named))

    def find(self, names: Sequence[str], taken: Collection[str] = ()) -> list[str]:
        """This role's columns, if it has any. Those in `taken` have another role already."""
        if self.choice is not None:
            return [self._exactly(name, names) for name in self.named]
        ranks = {name: _rank(name, self.usual) for name in names if name not in taken}
        surest = min(ranks.values(), default=inf)
        found = [name for name, rank in ranks.items() if rank == surest < inf]
        if len(found) > 1:
            both = f", or {self.argument}={found!r} to join them" if self.joins else ""
            raise ValueError(
                f"Several columns could be the {self.argument}: {listed(found)}. Pass one, as in "
                f"{self.argument}={found[0]!r}{both}. The columns are: {listed(names)}."
            )
        return found

    def _exactly(self, wanted: str, names: Sequence[str]) -> str:
        found = spelled_like(wanted, names)
        if len(found) != 1:
            raise ValueError(
                f"{self.argument}={wanted!r} must name exactly one column."
                f"{did_you_mean(wanted, names)} The columns are: {listed(names)}."
            )
        return found[0]


def find_both(names: Sequence[str], one: Role, other: Role) -> tuple[str, str]:
    """The columns of two roles that a table can't do without."""
    first = one.find(names, taken=other.named)
    second = other.find(names, taken=first)
    if missing := [role.argument for role, found in ((one, first), (other, second)) if not found]:
        raise ValueError(
            f"Found no column for the {' or the '.join(missing)}. Pass "
            f"{' and '.join(f'{each}=...' for each in missing)}. The columns are: "
            f"{listed(names)}. If those aren't names, add a header row."
        )
    if first == second:
        raise ValueError(f"{one.argument} and {other.argument} are both the column {first[0]!r}.")
    return first[0], second[0]


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(repr(one_line(name, 60)) for name in names[:40])
    return shown + (f" and {len(names) - 40:,} more" if len(names) > 40 else "")


def _of(owner: str, thing: str) -> str:
    """A pattern for "item id" as well as "id article"."""
    return f"({owner}) ?({thing})|({thing}) ?({owner})"


_ITEM = (
    "article|item|post|billet|product|produit|doc|document|content|contenu|page|news|story|entry"
    "|course|cours|video|movie|film|book|livre|recipe|recette|resource|ressource|fiche"
)
_PERSON = (
    "reader|lecteur|lectrice|user|utilisateur|utilisatrice|visitor|visiteur|customer|client"
    "|member|membre|subscriber|abonne|learner|apprenant|student|etudiant|eleve|person|personne"
)
_OTHER = (
    f"{_PERSON}|author|auteur|category|categorie|rubrique|topic|theme|parent|site|tag|section"
    "|group|groupe|image|language|langue|type|brand|marque|session"
)
_ID = "id|identifiant|identifier"
_KEY = f"{_ID}|uuid|guid"
_CODE = "ref|reference|code|sku|isbn|numero|num|no|n|number|key|cle"
_TITLE = "title|titre|headline|intitule"
_NAME = "name|nom|libelle|designation"
_TEXT = "text|texte|content|contenu|body|corps|description|descriptif|resume|summary|abstract"
_WHEN = "time|date|timestamp|datetime|date time|date (et )?heure|horodatage|horodateur|ts"
_READ = (
    "read|lecture|view|vue|visit|visite|consultation|event|evenement|click|clic|interaction"
    "|unix|purchase|achat|rating|review|pageview|page view|hit|server"
)
_ADDRESSES = "slug url path|chemin pathname|uri permalink link|lien|href"

# Whole numbers that may all differ, and yet don't name an article. "column 1" is pandas' index.
NOT_AN_ID = (
    rf"\b({_OTHER}|column|unnamed|year|annee|an|view|vue|visit|read|like|click|hit|vote|comment"
    r"|share|count|nb|nombre|total|price|prix|score|rank|rang|order|ordre|position|weight|poids"
    r"|duration|duree|time|minute|second|length|size|word|mot|page|stock|popularity|pageview|lecture"
    r"|visite|clic|impression|download|commentaire|partage|point|sale|vente|quantity|quantite"
    r"|amount|montant|budget|revenue|runtime|calorie|age|width|height|upvote|favorite|follower)s?\b"
)
ID = Role(
    "id",
    (
        f"{_ID}|{_of(_ITEM, _ID)}",
        f"{_KEY}|{_of(_ITEM, _KEY)}",
        f"ref|reference|sku|{_of(_ITEM, _CODE)}",
        rf"(?!.*\b({_OTHER})\b)(\w+ id|id \w+)|code|isbn|numero|num|no|n|[npu]id|pk",
    ),
)
TITLE = Role(
    "title",
    (
        f"({_TITLE})( rendered| fr| en)?|{_of(_ITEM, _TITLE)}",
        f"{_NAME}|heading|{_of(_ITEM, _NAME)}",
    ),
)
TEXT = Role(
    "text",
    (
        f"({_TEXT})( rendered| html| fr| en)?|{_of(_ITEM + '|full|long|longue|complet', _TEXT)}",
        "excerpt|extrait|chapo|chapeau|synopsis|overview|desc|paragraph|paragraphe"
        "|short description|description courte",
        "plaintext",  # Ghost gives a post's text in both of these
        "html",
    ),
    joins=True,
)
READER = Role(
    "reader",
    (
        f"{_of(_PERSON, _KEY + '|' + _CODE)}|user pseudo id",
        f"{_PERSON}|uid",
        f"{_of(_PERSON, _NAME)}|login|pseudo|e ?mail|courriel",
        _of("anonymous|anon|distinct|device|cookie|browser", _KEY),
        f"session|{_of('session|visit|visite', _KEY)}",
    ),
)
ARTICLE = Role(
    "article",
    (
        _of(_ITEM, _KEY + "|" + _CODE) + "|nid",
        f"{_ITEM}|ref|reference|sku|isbn|article lu",
        # Several forms of one page's address mean the same, so each has a rank of its own.
        *(
            f"(({_ITEM}|request|current|full) ?)?({each})( ({_ITEM}))?"
            for each in _ADDRESSES.split()
        ),
        "page location",
        "adresse page",
    ),
)
TIME = Role(
    "time",
    (
        f"({_WHEN})( utc| ms)?|{_of(_READ, _WHEN)}"
        "|(read|viewed|visited|clicked|seen|rated) ?(at|on)|(lu|vu|consulte) le",
        "created( ?at| on)?|cree le|when|quand|jour|day|heure",
    ),
    joins=True,
)
RATING = Role(
    "rating",
    (
        rf"(({_PERSON}|{_ITEM}|my|star|review) )?ratings?( value| score| stars|( out| to| \d+)+)?"
        "|disliked",
        r"(nb |num )?(stars?|etoiles)|note( utilisateur| donnee|( sur| \d+)+)?|notation",
    ),
)
LINKING = Role("article", (f"(source|src|from|{_ITEM}|question)( id)?|id", f"a|(id|{_ITEM}) ?[1a]"))
LINKED = Role(
    "related",
    (
        f"(target|cible|to|related|linked|similar)( ({_ITEM}))?( ids?)?|links?",
        f"b|(id|{_ITEM}) ?[2b]",
    ),
)
QUERY = Role("query", ("(search )?(query|requete|question)( text)?|recherche|search|q",))
ANSWER = Role(
    "id",
    (
        f"{_of(_ITEM + '|answer|relevant|right|corpus', _KEY + '|ids')}",
        f"ids?|{_ITEM}|ref|slug|url",
    ),
)
RELEVANCE = Role("relevance", ("relevance|relevant|pertinence|pertinent|label|grade", "score"))
