"""Translation tasks that are generated, and so work offline: number words and dates."""

import datetime
from collections.abc import Callable

import numpy as np

from engine.errors import check_choice
from engine.kernel import Seed, new_generator

_ENGLISH = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VIETNAMESE = "không một hai ba bốn năm sáu bảy tám chín"
_MONTHS = "January February March April May June July August September October November December"


def english(number: int) -> str:
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            count, rest = divmod(number, size)
            return f"{english(count)} {name}" + (f" {english(rest)}" if rest else "")
    if number < 20:
        return _ENGLISH.split()[number]
    tens, ones = divmod(number, 10)
    return _TENS.split()[tens - 2] + (f" {english(ones)}" if ones else "")


def vietnamese(number: int, after_thousands: bool = False) -> str:
    """In the northern standard."""
    digits = _VIETNAMESE.split()
    if number >= 1000:
        count, rest = divmod(number, 1000)
        return f"{vietnamese(count)} nghìn" + (f" {vietnamese(rest, True)}" if rest else "")
    hundreds, tens, ones = number // 100, number // 10 % 10, number % 10
    words = [digits[hundreds], "trăm"] if hundreds or after_thousands else []
    if tens:
        words += ["mười"] if tens == 1 else [digits[tens], "mươi"]
    elif ones and words:
        words.append("linh")
    if ones == 5 and tens:
        words.append("lăm")
    elif ones == 1 and tens > 1:
        words.append("mốt")
    elif ones or not words:
        words.append(digits[ones])
    return " ".join(words)


def chinese(number: int, leading: bool = True) -> str:
    for size, name in ((10_000, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if number >= size:
            count, rest = divmod(number, size)
            head = "" if leading and size == 10 and count == 1 else chinese(count, leading)
            return head + name + ("零" * (rest < size // 10) + chinese(rest, False) if rest else "")
    return "零一二三四五六七八九"[number]


SPELLERS: dict[str, Callable[[int], str]] = {"en": english, "vi": vietnamese, "zh": chinese}


def number_pairs(
    source: str, target: str, count: int = 12_000, random_state: Seed = 0
) -> tuple[list[str], list[str]]:
    """Different numbers under a million, with many zeros among their digits, in two of "en", "vi" and "zh".

    >>> english(2015), vietnamese(2015), chinese(2015)
    ('two thousand fifteen', 'hai nghìn không trăm mười lăm', '二千零一十五')
    """
    check_choice("source", source, SPELLERS)
    check_choice("target", target, SPELLERS)
    generator = new_generator(random_state)
    digits = generator.integers(0, 10, (4 * count, 6)) * (generator.random((4 * count, 6)) < 0.85)
    drawn = digits @ 10 ** np.arange(6) % 10 ** generator.integers(2, 7, 4 * count)
    numbers = list(dict.fromkeys(drawn.tolist()))[:count]
    return [*map(SPELLERS[source], numbers)], [*map(SPELLERS[target], numbers)]


def date_pairs(count: int = 12_000, random_state: Seed = 0) -> tuple[list[str], list[str]]:
    """Different days as people write them in the three languages, and as YYYY-MM-DD."""
    generator, written, standard = new_generator(random_state), [], []
    for days in generator.permutation(200 * 365)[:count].tolist():
        date = datetime.date(1850, 1, 1) + datetime.timedelta(days)
        year, month, day, name = date.year, date.month, date.day, _MONTHS.split()[date.month - 1]
        forms = (
            f"{day} {name} {year}",
            f"{name} {day}, {year}",
            f"{day} {name[:3]} {year}",
            f"ngày {day} tháng {month} năm {year}",
            f"{year}年{month}月{day}日",
        )
        written.append(forms[generator.integers(len(forms))])
        standard.append(date.isoformat())
    return written, standard
