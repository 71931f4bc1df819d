"""What differs between languages: detection, function words and the spelling of a word."""

import math
import unicodedata
from collections.abc import Sequence

import regex

LANGUAGES = {"en": "English", "vi": "Vietnamese", "zh": "Chinese", "other": "Another language"}

# Function words only. Negators are left out on purpose: they reverse what a text says.
_ENGLISH = """a about above after again against all also although am among an and another any are as
at be because been before being below between both but by can could did do does doing down during
each either even every few for from further had has have having he her here hers herself him himself
his how however i if in into is it its itself just may me might more most much must my myself now of
off on once one only onto or other others our ours ourselves out over own same shall she should
since so some such than that the their theirs them themselves then there therefore these they this
those though through thus to too toward under until up upon us very was we were what when where
whether which while who whom whose why will with within would yet you your yours yourself s
i'm i've i'll i'd he's she's it's let's that's there's what's we're we've we'll they're they've
you're you've you'll"""
_VIETNAMESE = """à ạ ai anh ấy bà bằng bị bởi cả các cái chỉ chị cho chúng chúng_ta chúng_tôi có
có_thể còn của cùng cũng do dù đã đang đây để đến đều đi đó được em gì hay họ hoặc hơn khác khi là
lại lên lúc mà mình mỗi một mọi nào này nên nếu nhất nhiều như như_vậy nhưng những nó nữa ông ở phải
qua ra rằng rất rồi sau sẽ sự ta tại theo thì tôi tới trên trong trước từ từng tuy tuy_nhiên và vào
vẫn vậy về vì việc với vừa"""
_CHINESE = """啊 把 吧 被 比 并 并且 才 从 但 但是 当 到 得 的 等 地 都 对 对于 而 而且 该 个 给 跟
更 关于 过 还 和 很 会 或 或者 及 几 将 就 可 可以 来 里 了 吗 么 每 们 那 那个 那些 哪 呢 能 你
你们 您 其 其中 且 去 却 让 如 如果 上 什么 时 是 虽然 所 所以 他 他们 她 她们 它 它们 为 为了 我
我们 下 向 些 也 一 一个 一些 已 已经 以 以及 因 因为 由 由于 有 又 于 与 再 在 则 这 这个 这些
这样 着 之 只 至 中 自己 最 后"""
STOP_WORDS = {
    language: tuple(word.replace("_", " ") for word in words.split())
    for language, words in {"en": _ENGLISH, "vi": _VIETNAMESE, "zh": _CHINESE}.items()
}
_NEGATORS = ("not", "no", "nor", "never", "don't", "không", "chưa", "chẳng", "不", "没", "没有")

_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 100, 300
_WORD = regex.compile(r"\p{L}+")
_HAN, _KANA = regex.compile(r"\p{Han}"), regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_VIETNAMESE_LETTER = regex.compile("[ơư\u1ea0-\u1ef9]")

# An open syllable in oa, oe or uy takes its tone on either vowel: hoà or hòa, thuỷ or thủy.
_LATE_TONE = regex.compile(
    r"\b((?:[bdđghlrstx]|ch|kh|ng|nh|th|tr)?)(o[àáảãạèéẻẽẹ]|u[ỳýỷỹỵ])\b", regex.IGNORECASE
)
_INVISIBLE = {0x2019: "'", 0x00AD: None}


def detect_language(texts: Sequence[str]) -> str:
    """One of `LANGUAGES`, judged on the openings of up to 100 texts spread over the corpus."""
    chosen = texts[:: math.ceil(len(texts) / _SAMPLE_TEXTS) or 1]
    length = _SAMPLE_CHARACTERS * _SAMPLE_TEXTS // max(len(chosen), 1)
    sample = " ".join(text[:length] for text in chosen).lower()
    words = _WORD.findall(sample)
    han = len(_HAN.findall(sample))
    if han > len(words) / 2:
        return "other" if len(_KANA.findall(sample)) > han / 5 else "zh"
    if len(_VIETNAMESE_LETTER.findall(sample)) > len(words) / 8:
        return "vi"
    english = set(STOP_WORDS["en"]) - {"a", "i", "in", "on", "me", "do", "as", "so", "an", "s"}
    if sum(word in english for word in words) > len(words) / 15:
        return "en"
    return "en" if sample.isascii() and len(words) < 200 else "other"


def can_name(word: str) -> bool:
    """Whether a word says enough by itself to label something: no negator, number or lone sign."""
    return len(word) > 1 and not word[0].isdigit() and word.lower() not in _NEGATORS


def best_names(ranked: Sequence[str], count: int) -> list[str]:
    """The first words that can name something, filled up with the others."""
    return sorted(ranked, key=lambda word: not can_name(word))[:count]


def unify_tones(text: str) -> str:
    """Put each Vietnamese tone mark in its traditional place. The length does not change.

    >>> unify_tones("Hoà bình, thuỷ, quý, hoàn")
    'Hòa bình, thủy, quý, hoàn'
    """

    def moved(match: regex.Match[str]) -> str:
        first, second, tone = list(unicodedata.normalize("NFD", match[2]))
        return match[1] + unicodedata.normalize("NFC", first + tone + second)

    return _LATE_TONE.sub(moved, text)


def normal_word(form: str, lowercase: bool = True) -> str:
    """The one spelling under which a word is counted and looked up."""
    if not form.isascii():
        form = unify_tones(unicodedata.normalize("NFC", form.translate(_INVISIBLE)))
    if not form.isalnum():
        form = " ".join(form.split())
    return form.lower() if lowercase else form
