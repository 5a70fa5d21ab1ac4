import type { TextFile } from '../../../../model/text-file.ts';

const SCRIPTS = [
  'addons/beehave/nodes/beehave_tree',
  'addons/beehave/nodes/composites/selector_reactive',
  'addons/beehave/nodes/composites/sequence',
  'addons/beehave/nodes/leaves/blackboard_compare',
  'addons/beehave/nodes/leaves/blackboard_set',
  'addons/beehave/blackboard',
  'ai/patient_succeeder',
  'ai/shout',
  'ai/watch',
];

/** Watches and counts ticks, and raises the alarm once it has counted three. Its decorator is the user's own. */
export const SENTRY: TextFile = {
  name: 'sentry.tscn',
  text: String.raw`[gd_scene format=3]

${SCRIPTS.map((path, at) => `[ext_resource type="Script" path="res://${path}.gd" id="${at + 1}"]`).join('\n')}

[node name="Sentry" type="Node2D"]

[node name="Memory" type="Node" parent="."]
script = ExtResource("6")
blackboard = {
"noise": 0
}

[node name="Brain" type="Node" parent="." node_paths=PackedStringArray("blackboard")]
script = ExtResource("1")
blackboard = NodePath("../Memory")

[node name="Choose" type="Node" parent="Brain"]
script = ExtResource("2")

[node name="Alarm" type="Node" parent="Brain/Choose"]
script = ExtResource("3")

[node name="Loud" type="Node" parent="Brain/Choose/Alarm"]
script = ExtResource("4")
left_operand = "get_value(\"noise\")"
operator = 4
right_operand = "3"

[node name="Shout" type="Node" parent="Brain/Choose/Alarm"]
script = ExtResource("8")
words = "Who is \"there\"?"

[node name="Patience" type="Node" parent="Brain/Choose"]
script = ExtResource("7")

[node name="Guard" type="Node" parent="Brain/Choose/Patience"]
script = ExtResource("3")

[node name="Listen" type="Node" parent="Brain/Choose/Patience/Guard"]
script = ExtResource("5")
key = "\"noise\""
value = "get_value(\"noise\") + 1"

[node name="Watch" type="Node" parent="Brain/Choose/Patience/Guard"]
script = ExtResource("9")
`,
};
