import pytest

from copygec.documents.correcting import correct_document
from copygec.errors import InputError

# In each, 知到 is not prose and 高心 is.
MIXED = [
    "---\ntitle: 知到\n---\n高心",
    "+++\r\ntitle = '知到'\r\n+++\r\n高心",
    "---\n\n# 注释知到\n标题: 知到\n...\n高心",
    "<!-- 许可 -->\n\n---\ntitle: 知到\n---\n高心",
    "title: 知到\ntags:\n- 知到\n---\n高心",
    '"title": "知到"\n;;;\n高心',
    '{\n  "title": "知到"\n}\n高心',
    "---\n\n我很高心。\n\n---",
    "---\n# 高心\n我很高心。\n---\n\ntitle: 高心\n---",
    "注意: 高心\n---",
    "note: 高心\n\n# 高心\n\n---",
    "#读书/我不知到 高心，#知到，第#1个高心",
    "票价5$，我很高心，他的是6$。\n\n5$高心6$\n\n用$HOME，很高心，用$PATH\n\n$知到 = 1$，第2$\\text{知到，}$",
    '- $$ 表示进程号。\n- 我很高心。\n\n```sh\necho $$\n\necho "我不知到。"\n```',
    "- $$\n- 高心\n\n> \\begin{a}\n\n高心\n\n$$\n\\end{a}",
    "$$\n\n高心\n\n```\n$$\n\n知到\n```",
    "$$ 是进程号，很高心。\n\n高心的 $$ 也是。",
    "- 高心\n  $$\n  知到\n\n  知到\n  $$\n\n> $$\n> 知到\n> $$\n> 高心",
    '![](a){fig-cap="知到"}高心[@知到2020]',
    "高心\n```sh\ngrep 知到\n```\n高心\n\n    知到\n\n~~~\n知到",
    "- 高心\n\n      知到\n  ```\n  知到\n  ```\n  高心",
    "高心`知到`高心，`` ` 知到 ``高心，`跨\n行知到`",
    '[高心](docs/知到 "知到")，![知到](知到)，<http://a.cn/知到>',
    "[高心][知到]，[知到]，[知到][]\n\n[知到]: /知到",
    '<div title="知到">\n知到\n</div>\n\n高心<!-- 知到 --><b class="知到">高心</b><code>知到</code>高心',
    "高心$\\text{知到}$，\\(知到\\)，花了$5很高心和$6\n$$\n知到\n\n知到\n$$\n高心",
    "\\[\n知到\n\\]\n\n\\begin{align}\n\n知到\n\\end{align}\n高心",
    "花了$5，`echo $a 知到`高心",
    "{{ 知到 }}高心{% include 知到 %}，[[知到]]",
    "{% highlight sh %}\n知到\n\n知到\n{% endhighlight %}\n高心",
    "# 高心 {#知到}\n\n高心\n===\n\n## 高心 ##",
    "| 高心 | `a\\|知到` | 高心\\|高心 |\n|-|-|-|\n| | 高心 | 高心 |",
    "高心[^知到]\n\n[^知到]: 高心",
    '!!! note "高心"\n\n    高心\n\n        知到\n\n!!! 知到\n    高心',
    "高心:smile:高心:+1:，注意:高心",
    "::: tip 知到\n高心\n:::",
    "> [!NOTE]\n> 1. [x] 高心\n>\t高心\n\n-\t高心\n\t高心",
    "\u3000\u3000高心\0高心\\*高心&amp;高心  \n高心\\\n高心",
    "<ruby>知到<rt>zhī dào</rt></ruby>高心",
    "高心\n\n<!-- copygec off -->\n知到\n\n- 知到\n\n<!-- copygec: on -->\n高心",
    "高心，\n知到，<!-- copygec ignore -->\n高心",
    "<!-- copygec ignore -->\n\n知到，\n高心",
    "高心<!-- copygec off -->知到<!-- copygec on -->高心",
    "`<!-- copygec off -->`高心\n```\n<!-- copygec off -->\n```\n高心",
]


@pytest.mark.parametrize("text", MIXED)
def test_only_prose_is_edited(corrected, text):
    assert corrected("a.md", text) == text.replace("高心", "高兴")


@pytest.mark.parametrize("name", ["a.mdx", "a.qmd", "a.Rmd"])
def test_its_relatives_are_read_as_markdown(corrected, name):
    text = '---\ntitle: 知到\n---\n\n```{r}\nx <- "知到"\n```\n\n高心`r 知到`'
    assert corrected(name, text) == text.replace("高心", "高兴")


def test_mdx_has_code_of_its_own(corrected):
    text = """import A from "./知到"
export const B = () => {

  return "知到"
}

高心{f({a: `知到`})}高心<A b={{c: "知到"}} d="知到>">高心</A>

<Tabs
  values={[{label: '知到'}]}
/>

{/* 知到 */}
高心"""
    assert corrected("a.mdx", text) == text.replace("高心", "高兴")
    assert corrected("a.md", "import 高心，{高心}") == "import 高兴，{高兴}"


@pytest.mark.parametrize(
    ("text", "texts"),
    [
        ("我**很高**心，[不知](a)到，然\n后", ["我很高心，不知到，然后"]),
        ("> 运行`ls`命令\n> and\n> more", ["运行\ufffc命令and more"]),
        ("**注意：**不知[^1]到", ["注意：不知到"]),
        ("甲  \n乙<br>丙", ["甲", "乙", "丙"]),
    ],
)
def test_what_the_corrector_reads(read, text, texts):
    assert read("a.md", text).texts == texts


@pytest.mark.parametrize(
    ("text", "old", "new", "result"),
    [
        ("我**汉语**学习。", "汉语学习", "学习汉语", "我学习**汉语**。"),
        ("我[汉语](a)学习。", "汉语学习", "学习汉语", "我学习[汉语](a)。"),
        ("**重点**然后走。", "点然", "点，然", "**重点**，然后走。"),
        ("很**很**好。", "很很", "很", "很**很**好。"),
        ("用`a`和`b`做。", "和", "", "用`a`和`b`做。"),
        ("的1. 走了。", "的", "", "的1. 走了。"),
        ("我们走\n了\n然后吃。", "了", "", "我们走\n了\n然后吃。"),
        ("我`a`学习。", "\ufffc学习", "学习\ufffc", "我`a`学习。"),
        ("# 安装方法", "方法", "方法。", "# 安装方法"),
        ("你去吗。", "。", "？", "你去吗？"),
    ],
)
def test_an_edit_never_changes_the_markup(corrected, text, old, new, result):
    assert corrected("a.md", text, {old: new}) == result


@pytest.mark.parametrize(
    ("text", "term", "is_made"),
    [
        ("甲乙好", "# 丙", False),
        ("> - 甲乙好", "1. 丙", False),
        ("好\n甲乙", "===", False),
        ("好甲乙好*", "*丙", False),
        ("a|b\n-|-\n甲乙|好", "丙|丁", False),
        ("[注]甲乙", "(丙)", False),
        ("甲乙[注](a)", "丙!", False),
        ("用甲乙写", "C#", True),
        ("- 甲乙好", "snake_case", True),
        ("甲乙好", "R&D 1.0-b", True),
    ],
)
def test_nor_does_a_glossary(read, scripted, text, term, is_made):
    document = read("a.md", text)
    corrections = list(correct_document(scripted().with_rules(glossary={"甲乙": term}), document))
    assert document.to_bytes(corrections).decode() == (text.replace("甲乙", term) if is_made else text)
    assert len(document.left_out) == (not is_made)


def test_a_mistyped_comment_is_named(read):
    with pytest.raises(InputError, match=r"a\.md:3: .*off, on or ignore"):
        read("a.md", "好\n\n<!-- copygec disable -->")


@pytest.mark.parametrize("marker", [">", "- ", "> 1. "])
def test_deep_nesting_is_read_or_refused_but_never_skipped(corrected, marker):
    assert corrected("a.md", marker * 20 + "高心") == marker * 20 + "高兴"
    with pytest.raises(InputError, match=r"a\.md:2: .*nest too deeply"):
        corrected("a.md", "\n" + marker * 5000 + "高心")


@pytest.mark.parametrize("pair", [("[", "](a)"), ("![", "](a)"), ("*_", "_*"), ("<b>", "</b>")])
def test_deep_inline_nesting_gets_a_result(corrected, pair):
    text = pair[0] * 300 + "好" + pair[1] * 300 + "\n\n高心"
    assert corrected("a.md", text) == text.replace("高心", "高兴")
