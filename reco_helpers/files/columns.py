"""Which column is the title, the reader, the time: by its usual names, or as the user says."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal
from unicodedata import normalize

from reco_helpers.support.arguments import did_you_mean
from reco_helpers.support.tables import one_line

# A column's name, several names, False for "there is none", or None for "find it".
Choice = str | Sequence[str] | Literal[False] | None


def folded(name: str) -> str:
    """A name in plain words: " Réf_Article " and "refArticle" both give "ref article"."""
    plain = re.sub(r"[\u0300-\u036f]", "", normalize("NFKD", name))
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).casefold())
    return " ".join(word for word in words if word not in {"de", "d", "du", "l", "la", "of"})


@dataclass(frozen=True)
class Role:
    """What a column is for. `usual` holds patterns of folded names, from surest to least sure."""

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
        return bool(self.candidates([name])) or folded(name) in map(folded, self.named)

    def candidates(self, names: Collection[str]) -> list[str]:
        """The names that fit the surest pattern that any of them fits."""
        # The second of two columns called "titre" is "titre (2)", and is just as likely.
        keys = {name: folded(re.sub(r"( \(\d+\)|\.\d+)$", "", name)) for name in names}
        for pattern in self.usual:
            if found := [name for name in names if re.fullmatch(pattern, keys[name])]:
                return found
        return []

    def find(self, names: Sequence[str], taken: Collection[str] = ()) -> list[str]:
        """This role's columns, if it has any. Those in `taken` have another role already."""
        if self.choice is not None:
            return [self._exactly(name, names) for name in self.named]
        found = self.candidates([name for name in names if name not in taken])
        if len(found) > 1:
            both = f", or {self.argument}={found!r} to join them" if self.joins else ""
            raise ValueError(
                f"Several columns could be the {self.argument}: {listed(found)}. Pass one, as in "
                f"{self.argument}={found[0]!r}{both}. The columns are: {listed(names)}."
            )
        return found

    def _exactly(self, wanted: str, names: Sequence[str]) -> str:
        found = [wanted] if wanted in names else [n for n in names if folded(n) == folded(wanted)]
        if len(found) != 1:
            raise ValueError(
                f"{self.argument}={wanted!r} must name exactly one column."
                f"{did_you_mean(wanted, names)} The columns are: {listed(names)}."
            )
        return found[0]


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
_KEY = "id|identifiant|identifier|uuid|guid"
_CODE = "ref|reference|code|sku|isbn|numero|num|no|n|number|key|cle"
_TITLE = "title|titre|headline|intitule"
_NAME = "name|nom|libelle|designation"
_TEXT = "text|texte|content|contenu|body|corps|description|descriptif|resume|summary|abstract"
_WHEN = "time|date|timestamp|datetime|date time|date (et )?heure|horodatage|horodateur|ts"
_READ = (
    "read|lecture|view|vue|visit|visite|consultation|event|evenement|click|clic|interaction"
    "|unix|purchase|achat"
)

ID = Role(
    "id",
    (
        f"{_KEY}|{_of(_ITEM, _KEY)}",
        f"ref|reference|sku|{_of(_ITEM, _CODE)}",
        rf"(?!.*\b({_OTHER})\b)(\w+ id|id \w+)|code|isbn|numero|num|no|n|uid",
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
    ),
    joins=True,
)
READER = Role(
    "reader",
    (
        f"{_of(_PERSON, _KEY + '|' + _CODE)}|user pseudo id",
        f"{_PERSON}|uid",
        f"{_of(_PERSON, _NAME)}|login|pseudo|e ?mail|courriel",
        f"session|{_of('session', _KEY)}",
    ),
)
ARTICLE = Role(
    "article",
    (_of(_ITEM, _KEY + "|" + _CODE), f"{_ITEM}|ref|reference|sku|isbn|article lu", "slug|url"),
)
TIME = Role(
    "time",
    (
        f"({_WHEN})( utc| ms)?|{_of(_READ, _WHEN)}|(read|viewed|visited|clicked|seen) ?(at|on)"
        "|(lu|vu|consulte) le",
        "created( ?at| on)?|cree le|when|quand|jour|day|heure",
    ),
    joins=True,
)
