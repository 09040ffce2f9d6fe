"""What an edit does to the meaning, going by words: 特别 holds no negation, and 十分 no number.

A needless 了 costs the reader nothing, but a lost 不 or 五次 changes what the sentence says, and the result
still reads well. Each function here names one such harm. The vetoes and the judge both read them.
"""

import re
from collections import Counter

from copygec.correction.candidates.candidate import Rewording
from copygec.text.readings import sounds
from copygec.text.script import han_only
from copygec.text.words import count

# Words that are written with a negation's or a number's character, and mean neither.
_LOOK_ALIKES = re.compile(
    "[特分区差性级类告离个识辨鉴派]别|别[人的处墅扭]|非[常洲凡]|除非|是非|未来|未婚|无论|无聊|不[但仅过管论然如错断少久]|对不起|"
    "了不起|差不多|不得了|[沉淹埋]没|十[分足]|千万(?![年人元个块])|万一|百[姓货科]|[四五]处|零[食钱件]|半[夜途]|一般"
)
_NEGATION = re.compile("[不没别未无非]")
# 一 is a number before a unit, and elsewhere mostly an article.
_NUMBER = re.compile("[一二三四五六七八九十百千万亿零]+|半")
_COUNTED = re.compile("[年月天岁次遍号周秒刻米斤元倍]|块钱|点[钟半]|小时|分钟|星期|公[斤里]")
# Words that carry grammar rather than content. Learners most often add one of these needlessly.
_LIGHT = re.compile(
    "因为|所以|但是|可是|虽然|而且|然后|如果|的话|已经|正在|可以|应该|非常|特别|十分|比较|时候|对于|关于|为了|起来|出来|"
    "一[个些下点种直起定样]?|[这那][个些种样么]?|[我你他她它]们?|"
    "[的地得了着过是在有会要能把被给对向从跟和与及或而就才也都还又再很太更最挺们个之所以于为上下里中内来去到"
    "吗呢吧啊呀儿子时后面让使将并且却则但]"
)
# Each entry is one amount, under its several names.
_AMOUNTS = (
    "世纪 年|岁 月 星期|礼拜|周 天|日|号 小时|钟头|点钟|点|时 分钟|分 秒钟|秒 元|块 毛|角 美元 欧元 日元 "
    "公斤|千克 斤 克 吨 公里|千米 英里 里 亩 厘米|公分 毫米 平方米 米|公尺 毫升 升 倍 度 次|遍|趟|回 "
    "杯 瓶 碗 盘 盒 箱 袋 包 桶 页 层|楼"
)
_HOW_MANY = "(?:[0-9０-９一二两三四五六七八九十百千万半几每]|[上下]个)[多个半]*"
_UNIT = re.compile(f"{_HOW_MANY}(?:({_AMOUNTS.replace(' ', ')|(')}))")
# For each relation between clauses, the words that open it and those that close it.
_RELATIONS = {
    "cause": ("因为|由于|既然", "所以|因此|因而|于是"),
    "contrast": ("虽然|尽管|虽说|即使|哪怕", "但是|可是|不过|然而|但|却"),
    "addition": ("不但|不仅|不光", "而且|并且|甚至"),
    "condition": ("如果|要是|假如|只要", "那么"),
    "otherwise": ("除非|幸亏|幸好", "否则|不然"),
    "choice": ("要么", "或者"),
}
_SIDES = {
    word: (relation, side)
    for relation, both in _RELATIONS.items()
    for side, words in enumerate(both)
    for word in words.split("|")
}
_CONNECTIVE = re.compile("|".join(sorted(_SIDES, key=len, reverse=True)))
# Each as it is known, and with gaps of any width: a pattern that only grows is still whole.
_PATTERNS = [
    (re.compile(pattern), re.compile(re.sub(r"{1,\d+}", "+", pattern)))
    for pattern in (
        "([年月天周期时趟圈场])[^，。]{1,2}下来(?=[，,])",
        "[说看听做]起来",
        "越[^，。]{1,6}越",
        "一边.{1,10}一边",
        "非[^，。]{1,8}不可",
        "连(?![续接忙习])[^，。]{1,8}[都也]",
        "既(?![使然]).{1,10}[又也]",
        "不是.{1,10}[而就]是",
    )
]
_SPLIT_HAVE = re.compile("(?<![没只所还])有[跟和给对向]")
_OPPOSITES = (
    "前后 上下 左右 里外 内外 多少 大小 早晚 高低 快慢 好坏 冷热 男女 输赢 借还 买卖 "
    "昨今 昨明 今明 去今 去明 我你 我他 我她 你他 你她"
)
# A character that jieba has alone less often than this lives only inside words.
_BOUND = 2500
_COMMON = 300


def changes_negation(change: Rewording) -> bool:
    def negations(text: str) -> int:
        return len(_NEGATION.findall(text))

    old, new = (negations(_LOOK_ALIKES.sub("，", text)) for text in (change.written, change.mended))
    is_changed = (old != new or _bares_word(change)) and negations(change.written) != negations(change.mended)
    return is_changed and not is_repeat(change)


def _bares_word(change: Rewording) -> bool:
    """不错 denies nothing, but without its 不 it says the opposite."""
    sides = {change.edit.original, change.edit.replacement}
    return "不" in sides and ("" in sides or change.after.startswith(("错", "少", "久")))


def changes_number(change: Rewording) -> bool:
    """A number that is lost, changed or invented. Giving a noun its 一个 is none of these."""
    return _numbers(change.written) != _numbers(change.mended) and not is_repeat(change)


def _numbers(text: str) -> Counter[str]:
    text = _LOOK_ALIKES.sub("，", text.replace("两", "二").replace("俩", "二"))
    return Counter(m[0] for m in _NUMBER.finditer(text) if m[0] != "一" or _COUNTED.match(text, m.end()))


def changes_unit(change: Rewording) -> bool:
    """三公斤 becomes 三公里, 两瓶 becomes 两杯, or 三年 becomes 三个."""
    old, new = (
        Counter(m.lastindex for m in _UNIT.finditer(text)) for text in (change.written, change.mended)
    )
    is_blurred = change.edit.replacement == "个" and bool(_COUNTED.fullmatch(change.edit.original))
    return bool(old - new) and (bool(new - old) or is_blurred)


def turns_connective(change: Rewording) -> bool:
    """A relation between clauses becomes another, or turns round, and no partner asks for that."""
    old, new = (Counter(_CONNECTIVE.findall(text)) for text in (change.written, change.mended))
    if not old - new or not new - old:
        return False
    (word, *_), (other, *_) = old - new, new - old
    (lost, old_side), (gained, side) = _SIDES[word], _SIDES[other]
    clauses = re.split("[，,]", re.split("[；;]", change.source[: change.edit.start])[-1])
    if word == "因为" and len(clauses) > 1 and lost != gained:
        return True  # It may explain what went before, and then it has no partner.
    context = _awaiting(clauses) if side else change.source[change.edit.end :]
    partners = {
        relation for relation, place in map(_SIDES.__getitem__, _CONNECTIVE.findall(context)) if place != side
    }
    if lost == gained:  # 所以 for 因为 makes the cause the effect.
        return lost == "cause" and old_side != side and gained not in partners
    return gained not in partners or lost in partners


def _awaiting(clauses: list[str]) -> str:
    """The clauses before a closing word, less any 因为 or 由于 that may explain rather than await it.

    One awaits it only from a first clause, with none in between, and not after 是.
    """
    return re.sub("是(?:因为|由于)" if len(clauses) <= 2 else "因为|由于", "", "，".join(clauses))


def breaks_pattern(change: Rewording) -> bool:
    """A set pattern loses a part, or a move puts a phrase between 有 and what is had."""
    grows = len(change.mended) > len(change.written)
    is_broken = any(
        pattern.search(change.written) and not (wide if grows else pattern).search(change.mended)
        for pattern, wide in _PATTERNS
    )
    return is_broken or (
        bool(_SPLIT_HAVE.search(change.mended))
        and not _SPLIT_HAVE.search(change.written)
        and change.edit.type == "W"
    )


def turns_opposite(change: Rewording) -> bool:
    """以前 becomes 以后, or 我 becomes 他."""
    old, new = change.edit.original, change.edit.replacement
    return len(old) == len(new) == 1 and (old + new in _OPPOSITES or new + old in _OPPOSITES)


def drops_word(change: Rewording) -> bool:
    """A word with content goes, and nothing with content takes its place."""
    old, new = change.words
    lost = [word for word in _contentful(old) if set(word).isdisjoint("".join(new))]
    is_shorter = len(change.edit.replacement) < len(change.edit.original)
    return is_shorter and bool(lost) and not _has_new_content(change) and not is_repeat(change)


def swaps_word(change: Rewording) -> bool:
    """A real word gives way to one that shares no character or sound with it, as 种类 to 名字."""
    old, new = change.words
    written = "".join(new)
    heard = {sound for character in written for sound in sounds(character)}
    return _has_new_content(change) and any(
        len(word) > 1 and all(c not in written and heard.isdisjoint(sounds(c)) for c in word)
        for word in _contentful(old)
    )


def adds_word(change: Rewording) -> bool:
    return _has_new_content(change) and len(change.edit.replacement) > len(change.edit.original)


def halves_word(change: Rewording) -> bool:
    """What is left of a word can't stand alone, as 激 from 激动."""
    old, new = change.words
    return change.edit.type != "W" and any(
        len(left) == 1 and left not in old and left in word and count(left) < min(_BOUND, count(word))
        for left in new
        for word in old
    )


def shortens_word(change: Rewording) -> bool:
    """A word is cut down to a character that is rarer alone, as 喜欢 to 喜."""
    old, new = change.words
    is_cut = change.edit.type == "R" and len(old) == len("".join(new)) == 1
    return is_cut and count(new[0]) < count(old[0]) and bool(content(change.edit.original))


def spoils_word(change: Rewording) -> bool:
    """A common word is respelled into something that is no word, as 种类 into 种名."""
    (old, new), edit = change.words, change.edit
    is_respelling = edit.type == "S" and len(edit.original) == len(edit.replacement)
    return (
        is_respelling
        and len(old) == 1 < len(new)
        and count(old[0]) >= _COMMON
        and bool(content(edit.original))
    )


def content(text: str) -> str:
    """The characters that are neither grammar nor negation."""
    return han_only(_NEGATION.sub("", _LIGHT.sub("", text)))


def _contentful(words: list[str]) -> list[str]:
    return [word for word in words if content(word)]


def _has_new_content(change: Rewording) -> bool:
    gained = Counter(change.edit.replacement) - Counter(change.edit.original)
    return not gained.keys().isdisjoint(content("".join(change.words[1])))


def is_repeat(change: Rewording) -> bool:
    """It deletes what was written twice running."""
    old = change.edit.original
    return change.edit.type == "R" and (change.before.endswith(old) or change.after.startswith(old))
