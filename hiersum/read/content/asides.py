"""What pages say beside their subject, in the languages that we could check.

Each cue is one or two words, in lower case. A site's own formulas are learnt, in `summary`.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise

from hiersum.language.languages import ENGLISH_STOP_WORDS


def _cues(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(cue.split()) for cue in text.split(","))


THANKS = _cues(
    """thank, thanks, thankful, grateful, gracias, agradezco, agradecer, agradecemos, merci,
    remercie, remercions, danke, vielen dank, obrigado, obrigada, ringrazio, ringraziamo, bedankt,
    teşekkür, teşekkürler, спасибо, благодарю, благодарим, dziękuję, dziękujemy, 感謝, ありがとう,
    感谢, 谢谢, 致谢, 감사합니다"""
)
BYLINES = _cues(
    """posted by, posted on, posted in, published on, translated by, contributed by, sponsored by,
    photo by, courtesy of, adapted from, originally appeared, originally published,
    originally posted, filed under, escrito por, publicado por, publicado el, traducido por,
    écrit par, publié le, publié par, traduit par, geschrieben von, veröffentlicht am, scritto da,
    pubblicato il, опубликовано, 转载, 轉載, 译者, 投稿 者"""
)
NOTICES = _cues(
    """last updated, last modified, last reviewed, been updated, was updated, uses cookies,
    use cookies, utiliza cookies, des cookies, verwendet cookies, enable javascript,
    javascript enabled, affiliate links, another wordpress, última actualización,
    zuletzt aktualisiert"""
)
CALLS = _cues(
    """please, click here, click on, sign up, subscribe now, subscribe today, our newsletter,
    donate now, donate today, feel free, read more, continue reading, follow us, contact us,
    call us, email us, support us, join us, tell us, us know, me know, in touch, stay tuned,
    find out, learn more, to download, buy now, order now,
    shop now, book now, haz clic, suscríbete, por favor, cliquez, abonnez,
    contactez, n'hésitez, klicken, abonnieren, kontaktieren, clique aqui, clicca, iscriviti,
    подпишитесь, подписывайтесь, 問い合わせ, 気軽 に, 欢迎 关注, 点击 这里, 扫 码"""
)
LEGAL = _cues(
    """copyright, rights reserved, licensed under, free license, free licence, the license,
    the licence, public license, creative commons, no warranty, 保証, lizenz,
    derechos reservados, droits réservés,
    ライセンス, 許諾, 著作 権, 许可, 版权"""
)
ANYWHERE = THANKS | BYLINES | NOTICES | CALLS | LEGAL
OPENINGS = _cues(
    """update, updated, edit, correction, editor's note, note, disclaimer, warning, ps, p s,
    deprecated, photo, image credit, source, written by, actualización, actualizado, fuente, foto,
    atualização, mise à, nachtrag, quelle, aggiornamento, обновлено, источник, 追記, 作者, 注,
    hi, hello, hey, dear, hola, bonjour, hallo, привет"""
)
IMPERATIVES = _cues(
    """view, read, watch, download, get, buy, visit, browse, add, arrange, bake, beat, blend, boil,
    bring, chop, combine, cook, cut, drain, heat, melt, mix, place, pour, preheat, put, remove,
    saute, sauté, serve, simmer, slice, sprinkle, stir, toss, whisk, añade, añadir, mezcla, mezclar,
    precalienta, ajoutez, mélangez, préchauffez, misture, adicione, добавьте, смешайте"""
)
"""How a call to action or a recipe's step opens, where no markup gives it away."""
NO_BARE_VERB = re.compile(r"(?:ing|ed|ly|[^s]s|day|night|like|side|en|\d|despite|beyond|perhaps)$")
ADDRESS = re.compile(r"©|@\w+\.\w")
COOKIES = ("cookie", "ciasteczk", "çerez", "куки", "クッキー", "쿠키")
CONSENT = re.compile(
    r"""\b(?:(?:web)?(?:s(?:it|eit)e|siti?o)|consent|a(?:cc?|kz)ept|agree|polic[yi]|privac|navega
    |einverstanden|datenschutz|stron[aiy]|сайт|(?:we|wir|nous)\ (?:use|verwenden|nutzen|utilisons)
    |u(?:s|tiliz)amos|utilizziamo|gebruiken)|サイト|网站|同意|사이트""",
    re.VERBOSE,
)
"""What a notice about cookies says, and a recipe for them does not."""


def speaks_of_cookies(text: str) -> bool:
    return any(map(text.lower().__contains__, COOKIES))


def is_cookie_notice(text: str) -> bool:
    return speaks_of_cookies(text) and bool(CONSENT.search(text.lower()))


def is_imperative(text: str) -> bool:
    words = text[:60].lower().split()
    first, second, *_ = *dropwhile(("just", "simply", "first").__contains__, words[:3]), "", ""
    # In English, little but a verb comes before "the".
    is_bare = first not in ENGLISH_STOP_WORDS and not NO_BARE_VERB.search(first)
    return (first,) in IMPERATIVES or (is_bare and second in ("the", "your", "our"))


def is_aside(text: str, words: Sequence[str]) -> bool:
    """Whether it is thanks, a byline, a notice or a call to action. `words` are in lower case."""
    return not (
        ANYWHERE.isdisjoint(zip(words, strict=True))
        and ANYWHERE.isdisjoint(pairwise(words))
        and OPENINGS.isdisjoint([tuple(words[:1]), tuple(words[:2])])
        and not ADDRESS.search(text)
    )
