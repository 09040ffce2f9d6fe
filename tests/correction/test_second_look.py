import pytest
import torch

from copygec.correction.search.hypothesis import Hypothesis, proposed_edits
from copygec.correction.second_look import SecondLook, with_second_look

CHARACTERS = "我很高心兴新。你好他她们的"


@pytest.fixture
def look(build_model):
    """The first pass doubts `doubted`, and BERT is sure of `wanted` behind every mask."""

    def look(sentence, wanted, doubted, first_pass=None):
        text = first_pass or sentence
        chances = [0.3 if character in doubted else 0.999 for character in text] + [1.0]
        network = build_model("copy_transformer_bert", CHARACTERS)
        dictionary, hidden = network.decoder.dictionary, []
        logits = torch.zeros(dictionary.first_slot)
        logits[[dictionary.indices[character] for character in wanted]] = 12
        network.encoder.register_forward_pre_hook(lambda _, args: hidden.extend(args[0] == dictionary.bos()))
        network.decoder.output_projection.register_forward_hook(lambda _, __, out: logits.expand_as(out))
        [found] = SecondLook(lambda _: [Hypothesis(text, chances)], network)([sentence])
        return proposed_edits(sentence, found), [row.nonzero().flatten().tolist() for row in hidden]

    return look


def test_a_doubted_character_gives_way_to_a_sound_alike_that_bert_prefers(look):
    [edit], hidden = look("犇我很高心。", "兴", "心")
    assert (edit.start, edit.replacement, hidden) == (4, "兴", [[4]])
    assert edit.confidence > 0.9


@pytest.mark.parametrize(
    ("sentence", "wanted"), [("我很高心。", "好"), ("我很高心。", "心"), ("他很好。", "她")]
)
def test_nothing_else_changes(look, sentence, wanted):
    assert look(sentence, wanted, sentence)[0] == []


def test_near_suspects_are_hidden_apart_and_only_one_of_two_neighbours_changes(look):
    edits, hidden = look("我心新。", "兴", "心新")
    assert hidden == [[1], [2]]
    assert [len(edit.replacement) for edit in edits] == [1]
    assert look("心我很高你新。", "兴", "心新")[1] == [[0, 5]]


def test_an_edit_of_the_first_pass_is_left_as_it_is(look):
    edits, hidden = look("我很高好。", "兴", "心", first_pass="我很高心。")
    assert ([edit.replacement for edit in edits], hidden) == (["心"], [])


def test_a_swap_for_a_character_that_sounds_unlike_is_doubted(look):
    [alike], _ = look("我很高心。", "好", "新", first_pass="我很高新。")
    [light], _ = look("我很高你。", "好", "新", first_pass="我很高新。")
    [unlike], _ = look("我很高好。", "好", "新", first_pass="我很高新。")
    assert light.confidence == alike.confidence  # 你 is a word of grammar, which is no rare character.
    assert unlike.confidence == pytest.approx(alike.confidence**2, abs=0.002)


def test_a_model_without_a_bert_has_no_second_look(build_model):
    assert with_second_look(sorted, [build_model()]) is sorted
