extends "leaf.gd"
