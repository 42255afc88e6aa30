"""What the Softmax page has around the charts: examples, sliders, and a choice of topics."""

from typing import get_args

from mlr_core.scene.bench import follows_probe
from mlr_core.scene.display import Topic
from mlr_core.scene.edits.bench import OpenTopic, Preset, SetShift, SetTemperature, UseLogits
from mlr_core.views.bench.odds import odds
from mlr_core.views.bench.overflow import overflow
from mlr_core.views.bench.rules import rules
from mlr_core.views.bench.working import working
from mlr_core.views.controls import button, slider, undo_and_redo
from mlr_core.views.look import Look
from mlr_core.views.nodes import Box, Text
from mlr_core.views.reading import Reading

TOPICS = {"rules": rules, "odds": odds, "overflow": overflow}


def examples(reading: Reading, look: Look) -> Box:
    """Where the logits come from, and undo."""
    scene, say = reading.scene, look.say
    own = () if follows_probe(scene) else scene.bench.logits
    choices = [
        button(f"logits.{edit.preset}", edit, look, pressed=edit.logits(scene.k) == own)
        for edit in map(UseLogits, get_args(Preset))
    ]
    groups = [
        Box(choices, style="group", role="group", label=say("logits.group")),
        Text(say("bench.hint"), style="remark"),
        Box(undo_and_redo(look), style="group"),
    ]
    return Box(groups, style="bar")


def dials(reading: Reading, look: Look) -> Box:
    """The shift and the temperature."""
    c, T, say = reading.scene.bench.shift, reading.scene.bench.temperature, look.say
    reach = (-100, 100)
    shift = slider(say("bench.shift"), SetShift.position_of(c), reach, c, SetShift(), "c")
    position = SetTemperature.position_of(T)
    temperature = slider(say("bench.temperature"), position, reach, T, SetTemperature(), "T")
    rows = [
        Box(shift, style="dial", tip=say("bench.shift_tip")),
        Box(temperature, style="dial", tip=say("bench.temperature_tip")),
    ]
    return Box(rows, style="dials")


def topics(reading: Reading, look: Look) -> Box:
    """One question about softmax at a time."""
    present = reading.scene.display.topic
    tabs = [
        button(f"topic.{topic}", OpenTopic(topic), look, pressed=topic == present)
        for topic in get_args(Topic)
    ]
    choice = Box(tabs, style="group", role="group", label=look.say("topic.group"))
    answer = Box([TOPICS[present](working(reading), look)], style="answer")
    return Box([choice, answer], style="topics")
