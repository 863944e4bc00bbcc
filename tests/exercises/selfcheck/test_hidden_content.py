"""Nothing that another tool would have kept from readers is published."""

import pytest

from bayesquiz import InputError
from support.pages import build, fence, html

HIDDEN = [
    "::: {.content-hidden}\nSECRET\n:::",
    '::: {.content-visible when-profile="staff"}\nSECRET\n:::',
    '::: {.callout-note unless-format="html"}\nSECRET\n:::',
    "::: hidden\nSECRET\n:::",
    "::: notes\nSECRET\n:::",
    "::: {.solution}\nSECRET\n:::",
    "::: {.ta-eyes}\nSECRET\n:::",
    "::: {.callout-note .ta-eyes}\nSECRET\n:::",
    "::: {#sol-mean}\nSECRET\n:::",
    "## Exam {#a\n.hidden}\nSECRET",
    ":::{note}\n\n:class: hidden\nSECRET\n:::",
    "<div data-x x hidden>SECRET</div>",
    '<font color="white">SECRET</font>',
    '<details class="ta">\nSECRET\n</details>',
    "[//]: # (begin solution)\n\nSECRET",
    fence("python", '# %% tags=["remove-cell"]\nSECRET'),
    "A [SECRET]{.content-hidden} word.",
    "## SECRET {.hidden}",
    '## Exam {visibility="hidden"}\n\nSECRET',
    "![SECRET](a.png){.hidden}",
    fence("{r, include=FALSE}", "SECRET"),
    fence("{r, eval=FALSE, echo=params$key}", "SECRET"),
    fence("{python}", "#| echo: false\nSECRET"),
    fence("{.python .content-hidden}", "SECRET"),
    fence("{comment}", "SECRET"),
    fence("{=latex}", "SECRET"),
    fence('python tags=["remove-cell"]', "SECRET"),
    fence("python", "### BEGIN SOLUTION\nSECRET\n### END SOLUTION"),
    fence("python", "x = SECRET # SOLUTION"),
    fence("{code-cell}", ":tags: [remove-input]\nSECRET"),
    fence("{only} instructor", "SECRET"),
    fence("{solution} ex-1", "SECRET"),
    fence("{exercise}", ":hidden:\n\nSECRET"),
    fence("{note}", ":class: instructor-only\nSECRET"),
    "% SECRET",
    "> [!solution]- Key\n> SECRET",
    "> [!ta-eyes]\n> SECRET",
    "> [!note] For instructors\n> SECRET",
    '::: {.callout-note title="Instructor only"}\nSECRET\n:::',
    "::: {.callout-note}\n## Notes for TAs\nSECRET\n:::",
    "<details><summary>Do not publish</summary>SECRET</details>",
    fence("{admonition} Teacher's notes", "SECRET"),
    fence("warning Staff only", "SECRET"),
    "## Marking (not for students)\n\nSECRET",
    '+++ {"tags": ["remove-cell"]}\n\nSECRET',
    '<!-- #region tags=["hide-cell"] -->\nSECRET\n<!-- #endregion -->',
    "<!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->",
    "=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===",
    "<div hidden>SECRET</div>",
    '<span style="color: red; display : none">SECRET</span>',
    "<p class='d-none'>SECRET</p>",
    '<aside class="notes">SECRET</aside>',
    "<details hidden>\nSECRET\n</details>",
    "<template>SECRET</template>",
    "{% comment %}SECRET{% endcomment %}",
    "SECRET\n{: .hidden}",
    "%%SECRET%%",
    "\\iffalse SECRET \\fi",
    "???\nSECRET",
    "Instructor only: SECRET",
    "**Note to TAs.** SECRET",
    "> *For instructors* – SECRET",
    "- Teacher's note: SECRET",
    "NOT FOR STUDENTS\nSECRET",
    "The mean comes next. [TA note: SECRET]",
    "1. Instructor only: SECRET",
    "<b>Instructor only:</b> SECRET",
    "instructor only: SECRET",
    "- Staff only\n  - SECRET",
    "The mean comes next. [ta note: SECRET]",
    "(Instructor only) SECRET",
    "Instructor only. SECRET",
    "DO NOT PUBLISH!!! SECRET",
    "Do not publish this section. SECRET",
    "**Notes for TAs** SECRET",
    "Instructors and TAs\xa0only (2026) : SECRET",
    '<span style="color:red">Teaching assistants only: SECRET</span>',
    "- [ ] ⚠️ note to TAs: SECRET",
    "The mean comes next. [TA\nnote: SECRET](see week 3)",
    pytest.param("{>>" + "SECRET " * 1000 + "<<}", id="a long comment"),
    "The mean{--, SECRET,--} comes next.",
    "The mean {>>SECRET<<} comes next.",
    "The mean {--is SECRET and--} comes next.",
    "The mean {~~is SECRET~>comes next~~}.",
]


@pytest.mark.parametrize("marked", HIDDEN)
@pytest.mark.parametrize("around", ["Open.\n\n{}\n", "`````note\nOpen.\n\n{}\n`````\n"], ids=["alone", "in a block"])
def test_hidden_content_stops_the_page_and_points_to_embedding(tmp_path, marked, around):
    with pytest.raises(InputError, match="bayesquiz embed") as raised:
        build(tmp_path, around.format(marked))
    first = around[: around.index("{}")].count("\n") + 1
    assert raised.value.line in (first, first + 1)
    assert not (tmp_path / "page.html").exists()


@pytest.mark.parametrize("field", ["draft: true", "published: false", "audience: instructors"])
def test_a_draft_is_not_published(tmp_path, field):
    with pytest.raises(InputError, match=f"notes.md:3: '{field}' marks"):
        build(tmp_path, f"---\ntitle: T\n{field}\n---\nSECRET")


@pytest.mark.parametrize(
    "text",
    [
        "See the [Lecturer's notes](https://example.org/notes).",
        "[Lecturer's notes: chapter 3](https://example.org/notes)",
        "Two tests give {--, -+, +-, ++}. Write $p_{--}$ for the first.",
        "The event is {--}. The outcomes are {++, +-, -+, --}.",
        "- Students only\n- Staff only\n- Both",
        "The events are {--;\n-+} and {---, ..., +++}, but not {++; --}.",
        "See [the guide][For teachers].\n\n[For teachers]: https://example.org",
        "Do not publish your answers.",
        "- `Instructor only:` is how a note opens.",
        "- *Staff only*\n- Lecturer's notes.",
        "- Chapter 3\n- Lecturer's notes",
        "This is proved in the\nlecturer's notes.",
    ],
)
def test_what_only_looks_like_a_mark_is_published(tmp_path, text):
    assert "The end" in html(build(tmp_path, f"{text}\n\nThe end."))


def test_words_that_may_be_for_every_reader_can_be_changed(tmp_path):
    with pytest.raises(InputError, match=r"'For teachers:' marks .* or change these words"):
        build(tmp_path, "For teachers: $P(F) = 0.1$")


def test_words_about_hiding_hide_nothing(tmp_path):
    text = (
        "---\ndraft: false\n---\n## Hidden states {#sec-hidden}\n\nThe solution is private. Write `<div hidden>`.\n\n"
        "<!-- the solution below needs work -->\n\n## Instructor: A. Lecturer\n\n## Notes for tasks\n\n"
        "Instructor: A. Lecturer. Hand it\nto the tutor.\nFor the teacher, a prior is a guess.\n"
        "Teachers only rarely say so. $x^{--}$\n\n"
        + fence("python", "# hidden states of the chain\nz = 1")
        + fence("markdown", "::: {.hidden}\nshown\n:::")
    )
    page = html(build(tmp_path, text))
    assert all(words in page for words in ("The solution is private", "z = 1", "shown"))
