import type { TextFile } from '../../../../model/text-file.ts';

const builtIn = (path: string, id: string) =>
  `[ext_resource type="Script" path="res://addons/beehave/${path}.gd" id="${id}"]`;

/** A whole character, with every kind of link to and from its tree. */
export const GUARD: TextFile = {
  name: 'actors/guard.tscn',
  text: String.raw`[gd_scene load_steps=11 format=3 uid="uid://bguard"]

${builtIn('nodes/beehave_tree', '1')}
${builtIn('nodes/composites/selector_random', '2')}
${builtIn('nodes/composites/sequence', '3')}
${builtIn('nodes/decorators/cooldown', '4')}
${builtIn('blackboard', '5')}
[ext_resource type="Script" uid="uid://csees" path="res://ai/sees_player.gd" id="6"]
[ext_resource type="Script" path="res://ai/strike.gd" id="7"]
[ext_resource type="PackedScene" uid="uid://bpatrol" path="res://ai/patrol.tscn" id="8"]
[ext_resource type="Script" path="res://ai/rest.gd" id="9"]

[sub_resource type="Animation" id="Animation_1"]
tracks/0/type = "value"
tracks/0/path = NodePath("Brain/Choose/Fight/Pause:wait_time")

[node name="Guard" type="Node2D" groups=["enemies"]]

[node name="Memory" type="Node" parent="."]
script = ExtResource("5")
blackboard = {
"hp": 10,
"home": Vector2(1, 2),
"tags": Array[String](["a ] b"])
}

[node name="Brain" type="Node" parent="." unique_id=11 node_paths=PackedStringArray("blackboard")]
script = ExtResource("1")
blackboard = NodePath("../Memory")

[node name="Choose" type="Node" parent="Brain" unique_id=12]
script = ExtResource("2")
use_weights = true
Weights/Fight = 5
"Weights/巡回 route" = 2
Weights/Rest = 1

; Only when it is safe.
[node name="Fight" type="Node" parent="Brain/Choose" unique_id=13 groups=["combat"]]
editor_description = "Two lines,
[node name=\"Not one\"]"
script = ExtResource("3")
metadata/_custom_type_script = "uid://cseq"

[node name="Sees" type="Node" parent="Brain/Choose/Fight"]
script = ExtResource("6")
reach = 4.5 ; metres

[node name="Pause" type="Node" parent="Brain/Choose/Fight"]
unique_name_in_owner = true
script = ExtResource("4")
wait_time = 1.0

[node name="Strike" type="Node" parent="Brain/Choose/Fight/Pause"]
script = ExtResource("7")
weight = 0.5

[node name="Swing" type="Timer" parent="Brain/Choose/Fight/Pause/Strike"]

[node name="巡回 route" parent="Brain/Choose" instance=ExtResource("8")]

[node name="Walk" parent="Brain/Choose/巡回 route" index="0"]
speed = 3.0

[node name="Rest" type="Node" parent="Brain/Choose" node_paths=PackedStringArray("after")]
script = ExtResource("9")
after = NodePath("../Fight/Pause")
watch = NodePath("%Pause:wait_time")

[node name="Alarm" type="Timer" parent="."]

[connection signal="timeout" from="Brain/Choose/Fight/Pause/Strike/Swing" to="Brain/Choose/Fight/Pause/Strike" method="queue_free"]
[connection signal="timeout" from="Alarm" to="Brain/Choose/Rest" method="queue_free"]

[editable path="Brain/Choose/巡回 route"]
`,
};

/** A bare branch. */
export const PATROL: TextFile = {
  name: 'ai/patrol.tscn',
  text: `[gd_scene format=3 uid="uid://bpatrol"]

${builtIn('nodes/composites/sequence', '1')}
[ext_resource type="Script" path="res://ai/walk.gd" id="2"]
[ext_resource type="Script" path="res://ai/rest.gd" id="3"]

[node name="Patrol" type="Node"]
script = ExtResource("1")

[node name="Walk" type="Node" parent="."]
script = ExtResource("2")

[node name="Rest" type="Node" parent="."]
script = ExtResource("3")
`,
};

/** Inherits the guard, and adds a branch between two of its nodes. */
export const CAPTAIN: TextFile = {
  name: 'actors/captain.tscn',
  text: `[gd_scene format=3]

[ext_resource type="PackedScene" path="res://actors/guard.tscn" id="1"]
${builtIn('nodes/composites/selector', '2')}
[ext_resource type="Script" path="res://ai/shout.gd" id="3"]

[node name="Captain" instance=ExtResource("1")]

[node name="Rally" type="Node" parent="Brain/Choose/Fight" index="1"]
script = ExtResource("2")

[node name="Shout" type="Node" parent="Brain/Choose/Fight/Rally" index="0"]
script = ExtResource("3")

[node name="Shout2" type="Node" parent="Brain/Choose/Fight/Rally" index="1"]
script = ExtResource("3")
`,
};

/** It has only what every version of beehave has. */
export const FORAGER: TextFile = {
  name: 'forager.tscn',
  text: `[gd_scene format=3]

${builtIn('nodes/beehave_tree', '1')}
${builtIn('nodes/composites/selector_random', '2')}
${builtIn('nodes/leaves/action', '3')}

[node name="Brain" type="Node"]
script = ExtResource("1")

[node name="Pick" type="Node" parent="."]
script = ExtResource("2")
Weights/Often = 9

[node name="Often" type="Node" parent="Pick"]
script = ExtResource("3")

[node name="Seldom" type="Node" parent="Pick"]
script = ExtResource("3")
`,
};

export const SCRIPTS: TextFile[] = [
  {
    name: 'ai/sense.gd',
    text: '@tool\nclass_name Sense extends ConditionLeaf\n\n@export var reach := 2.0 # metres\n',
  },
  {
    name: 'ai/sees_player.gd',
    text: 'extends Sense\n## Looks ahead.\n\n@export_range(0, 360)\nvar angle: int = 90\n',
  },
  {
    name: 'ai/strike.gd',
    text: 'extends "res://addons/beehave/nodes/leaves/action.gd"\n@export var weight: float\n',
  },
  { name: 'ai/twice.gd', text: 'class_name Twice\nextends RepeaterDecorator\n' },
  { name: 'actors/player.gd', text: 'extends CharacterBody2D\n' },
];
