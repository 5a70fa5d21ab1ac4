extends "../beehave_node.gd"
