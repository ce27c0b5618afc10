"""The usual names of each column, in English and French, as patterns of `roles.words`."""

from reco_helpers.files.roles import Role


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
