extends "res://addons/beehave/nodes/composites/sequence_reactive.gd"
