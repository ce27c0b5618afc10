"""Which language a text is in, going by its stop words: the little words that every text has."""

from collections import Counter
from collections.abc import Iterable

from reco_helpers.support.text import fold

LANGUAGE_COLUMNS = ("lang", "language", "langue", "locale")  # where a catalog may say it instead

# The keys are the names that the Snowball stemmers go by.
_STOP_WORDS = {
    "english": """a about all an and any are as at be been but by can could did do does for from
        had has have he her his how i if in into is it its me my no not of on or our she should so
        some such than that the their them then there these they this those to was we were what
        when where which who why will with would you your""",
    "french": """à a ai au aux avec avoir ça ce ces cet cette chaque combien comme comment dans de
        des du elle elles en est et être faut il ils je la le les leur leurs lui ma mais me même
        mes moi mon ne nos notre nous on ont ou où par pas peut plus pour pourquoi quand que quel
        quelle quelles quels qui quoi sa sans se ses si son sont suis sur ta tes ton tous tout très
        trop tu un une vos votre vous y""",
    "spanish": """a al como cómo con cuando de del donde el en es esta este la las le lo los más no
        o para pero por que qué se si son su sus un una y""",
    "portuguese": """a ao as com como da das de do dos e é em esta este mais mas na não no o os ou
        para por que se seu sua são um uma""",
    "italian": """a al alla che come con da dei del della di e è gli i il in la le lo ma nel non o
        per più questo se si sono su un una""",
    "german": """als am an auch auf aus bei das dem den der des die ein eine einen einer es für ich
        im in ist mit nicht oder sich sie sind und von was wie wir zu zum zur""",
    "dutch": """aan als bij dat de die een en het hoe ik in is je maar met niet of om ook op te van
        voor wat we zijn""",
    "russian": "а в для и из или к как на не но о от по с у что это",
    "hindi": "और का कि की के कैसे को क्या ने पर में यह से है हैं",
}
_SPELLED = {language: frozenset(words.split()) for language, words in _STOP_WORDS.items()}
_OF_ANY_LANGUAGE = frozenset[str]().union(*_SPELLED.values())
_IN_ENGLISH_NAMES = {"the", "to", "of", "and", "for", "with", "how", "what", "is"}

# What keywords ignore, with or without its accents. English names turn up in every language.
STOP_WORDS = {
    name: {*words, *map(fold, words), *_IN_ENGLISH_NAMES} for name, words in _SPELLED.items()
}


def language_of(text: str, usual: str = "french") -> str:
    """The language of a text's stop words; the `usual` one, unless they clearly say otherwise."""
    return _choose(_evidence(text), usual)


def languages_of(texts: Iterable[str]) -> list[str]:
    """Each text's language. One that is too short to tell gets the language of most others."""
    evidence = [_evidence(text) for text in texts]
    votes = Counter(max(each, key=each.__getitem__) for each in evidence if each)
    usual = max(_SPELLED, key=votes.__getitem__)
    return [_choose(each, usual) for each in evidence]


def _evidence(text: str) -> dict[str, int]:
    """For each language, how many of its stop words are near the start of a text."""
    found = _OF_ANY_LANGUAGE.intersection(text[:1000].lower().split())
    if not found:  # in a bare title, an accent at least rules out English
        return {"french": 0} if any(map(text[:1000].__contains__, "éèêç")) else {}
    return {
        language: count for language, words in _SPELLED.items() if (count := len(found & words))
    }


def _choose(evidence: dict[str, int], usual: str) -> str:
    best = max(evidence, key=evidence.__getitem__, default=usual)
    lead = 1 if best == "english" and usual not in evidence else 2
    return best if evidence.get(best, 0) >= evidence.get(usual, 0) + lead else usual
